/* A sum of games over a short list is written out, item by item. */
#include "lang/shape/cases.h"
#include "lang/syntax/walk.h"

enum { MOST_ITEMS = 8 };

typedef struct {
    Reader *reader;
    const Node *item, *source;
    const Node *test; /* may be NULL */
    const Local *name;
    const LocalMeaning *outside;
    Symbolic list; /* the value of the source, unless that is written out */
    int64_t length;
    Cases results;
} Summation;

bool node_is_short_sum(const Case *one, const Node *node) {
    const Node *items = is_builtin(node, "sum") ? node->children.items[0] : NULL;
    if (items == NULL || items->type != NODE_COMPREHENSION || items->is_set ||
        items->children.items[0]->static_type != TYPE_GAME || node_is_fixed(one, node)) {
        return false;
    }
    const Clause *clauses = items->clauses.items;
    size_t count = items->clauses.count;
    return (count == 1 || (count == 2 && clauses[1].type == CLAUSE_IF)) &&
           clauses[0].type == CLAUSE_FOR && clauses[0].bind == BIND_NAME;
}

static void sum_from(Summation *sum, Case one, int64_t index, Symbolic total);

static void add_item(Summation *sum, Case one, int64_t index, Symbolic total) {
    Cases items = case_evaluate(sum->reader, one, sum->item);
    for (size_t i = 0; i < items.count; i++) {
        Symbolic larger_total;
        if (!symbol_add_games(sum->reader, &total, &items.items[i].value, &larger_total)) {
            reader_refuse(sum->reader, sum->item->span, "this is not a game");
        }
        sum_from(sum, items.items[i], index + 1, larger_total);
    }
}

/* The case holds the value of the list's item at `index`. */
static void test_item(Summation *sum, Case one, int64_t index, Symbolic total) {
    if (one.value.type == SYMBOLIC_GAME) {
        reader_refuse(sum->reader, sum->source->span, "a game is given a name");
    }
    case_bind(sum->reader, &one, sum->name, one.value);
    if (sum->test == NULL) {
        add_item(sum, one, index, total);
        return;
    }
    Cases tests = case_evaluate(sum->reader, one, sum->test);
    for (size_t i = 0; i < tests.count; i++) {
        if (case_truth(sum->reader, &tests.items[i], sum->test)) {
            add_item(sum, tests.items[i], index, total);
        } else {
            sum_from(sum, tests.items[i], index + 1, total);
        }
    }
}

static void sum_from(Summation *sum, Case one, int64_t index, Symbolic total) {
    one.meanings = sum->outside;
    if (index == sum->length) {
        one.value = total;
        cases_add(sum->reader, &sum->results, one);
    } else if (node_is_written_out(&one, sum->source)) {
        Cases items = case_evaluate(sum->reader, one, sum->source->children.items[index]);
        for (size_t i = 0; i < items.count; i++) {
            test_item(sum, items.items[i], index, total);
        }
    } else {
        one.value = symbol_item(sum->reader, sum->source->span, &sum->list, index);
        test_item(sum, one, index, total);
    }
}

static void sum_all(Summation *sum, Case one, int64_t length) {
    if (length < 0 || length > MOST_ITEMS) {
        reader_refuse(sum->reader, sum->source->span, "this is not a short list");
    }
    sum->length = length;
    sum_from(sum, one, 0, symbol_number(linear_constant(0)));
}

Cases case_evaluate_sum(Reader *reader, Case one, const Node *node) {
    const Node *items = node->children.items[0];
    const Clause *clauses = items->clauses.items;
    Summation sum = {.reader = reader,
                     .item = items->children.items[0],
                     .source = clauses[0].value,
                     .test = items->clauses.count == 2 ? clauses[1].value : NULL,
                     .name = clauses[0].names.items[0],
                     .outside = one.meanings};
    if (node_is_written_out(&one, sum.source)) {
        sum_all(&sum, one, (int64_t)sum.source->children.count);
        return sum.results;
    }
    Cases lists = case_evaluate(reader, one, sum.source);
    for (size_t i = 0; i < lists.count; i++) {
        sum.list = lists.items[i].value;
        sum_all(&sum, lists.items[i], symbol_length(&sum.list));
    }
    return sum.results;
}
