/* What is the same for every position is worked out now, by the bytecode. A number goes into the
 * text, so that `x % m` becomes a multiplication, and so does a short list, so that its loop can be
 * unrolled. Any other list is handed over when the code runs. */
#include <stdio.h>

#include "lang/backend/bytecode/emit.h"
#include "lang/backend/c/unit.h"
#include "runtime/base/ahead.h"

enum { CONSTANT_WORK = 20000000, LONGEST_IN_TEXT = 64, MOST_WORDS = 1 << 24 };

static bool reads_a_name(void *data, const Node *node) {
    const Unit *unit = data;
    for (const Named *named = unit->body.names; node->type == NODE_LOCAL && named != NULL;
         named = named->outer) {
        if (named->local == node->local) {
            return true;
        }
    }
    return node->type == NODE_BUILTIN && node->builtin->solves;
}

typedef struct {
    Unit *unit;
    const Node *node;
    Value value;
} Evaluation;

static void evaluate(void *data) {
    Evaluation *evaluation = data;
    Machine *machine = evaluation->unit->machine;
    const Node *node = evaluation->node;
    if (node->type == NODE_GLOBAL && node->children.count == 0) {
        evaluation->value = machine_global(machine, node->definition->index);
        return;
    }
    Arena arena = arena_new(evaluation->unit->pool);
    size_t mark = arena_mark(&machine->scratch);
    evaluation->value =
        value_keep(&arena, machine_call(machine, emit_function(arena.pool, node, NULL), NULL));
    arena_release(&machine->scratch, mark);
}

static Operand write_in_text(Unit *unit, WordType type, const List *list) {
    Operand operand = {.type = type};
    int number = unit->numbers_used++;
    text_printf(&unit->data, "static const Word c%d[] = {%d", number, (int)list->length);
    for (int64_t i = 0; i < list->length; i++) {
        text_printf(&unit->data, ", %s", operand_number(A_NUMBER, list_item(list, i).integer).text);
    }
    text_add(&unit->data, "};\n");
    snprintf(operand.text, sizeof operand.text, "list_word(c%d)", number);
    return operand;
}

static bool make_operand(Unit *unit, Value value, Operand *operand) {
    WordType type = ANYTHING;
    int64_t size = 0;
    int64_t room = (int64_t)(pool_available(unit->pool) / sizeof(Word) / 4);
    if (!word_type_of(value, &type, &size, room < MOST_WORDS ? room : MOST_WORDS)) {
        return false;
    }
    if (size == 0 || (type.depth == 1 && type.base != WORD_GAME && size <= LONGEST_IN_TEXT)) {
        *operand =
            size == 0 ? operand_number(type, value.integer) : write_in_text(unit, type, value.list);
        return true;
    }
    Word *words = POOL_ARRAY(unit->lasting, Word, size);
    Word word = 0;
    *operand = (Operand){.type = type};
    snprintf(operand->text, sizeof operand->text, "work->constants[%d]",
             (int)unit->native->constants.count);
    bool fits = word_of_value(value, type, &(WordRoom){words, words + size}, &word);
    VEC_PUSH(unit->lasting, &unit->native->constants, word);
    return fits;
}

static const KnownConstant *find_constant(const Unit *unit, const void *key) {
    for (size_t i = 0; i < unit->constants.count; i++) {
        if (unit->constants.items[i].key == key) {
            return &unit->constants.items[i];
        }
    }
    return NULL;
}

/* Running totals, which answer the sum of any stretch by one subtraction. */

enum { MOST_TOTALS = 1 << 15, TOTALS_WORK = 1000000, ITEM_BITS = 38 };

typedef struct {
    Unit *unit;
    const Node *fold;
    Values totals;
} Totalling;

/* With items so small, no order of adding them overflows. */
static bool add_total(Totalling *totalling, Value item) {
    Values *totals = &totalling->totals;
    bool is_small = item.type == VALUE_INTEGER && item.integer >> ITEM_BITS == item.integer >> 63;
    if (is_small) {
        VEC_PUSH(totalling->unit->pool, totals,
                 value_integer(totals->items[totals->count - 1].integer + item.integer));
    }
    return is_small;
}

/* Runs the fold over x..x for each x, as far as that goes well. */
static void total_range(void *data) {
    Totalling *totalling = data;
    Machine *machine = totalling->unit->machine;
    Pool *pool = totalling->unit->pool;
    Node fold = *totalling->fold;
    Node items = *child_of(&fold, 0);
    items.clauses.items = pool_copy(pool, items.clauses.items, items.clauses.count, sizeof(Clause));
    Node range = *items.clauses.items[0].value;
    Local x = {"x", range.span, TYPE_INTEGER};
    Node end = {NODE_LOCAL, range.span, TYPE_INTEGER, .depth = 1, .local = &x};
    range.children.items = (Node *[]){&end, &end};
    items.clauses.items[0].value = &range;
    fold.children.items = (Node *[]){&items};
    const Function *function =
        emit_function(pool, &fold, &(Locals){.items = (Local *[]){&x}, .count = 1});
    size_t mark = arena_mark(&machine->scratch);
    for (bool goes_on = true; goes_on && totalling->totals.count <= MOST_TOTALS;) {
        Value at = value_integer((int64_t)totalling->totals.count - 1);
        goes_on = add_total(totalling, machine_call(machine, function, &at));
        arena_release(&machine->scratch, mark);
    }
}

static void total_list(void *data) {
    Totalling *totalling = data;
    const List *list = constant_at(totalling->unit, totalling->fold)->value.list;
    for (int64_t i = 0; i < list->length && i < MOST_WORDS; i++) {
        if (!add_total(totalling, list_item(list, i))) {
            return;
        }
    }
}

/* They are kept among the constants, under the address of the node's children. */
static const Operand *totals_of(Unit *unit, const Node *node, Task task) {
    const KnownConstant *known = find_constant(unit, &node->children);
    if (known == NULL) {
        Totalling totalling = {unit, .fold = node};
        VEC_PUSH(unit->pool, &totalling.totals, value_integer(0));
        attempt_ahead(unit->machine->context, TOTALS_WORK, task, &totalling);
        Arena arena = arena_new(unit->pool);
        KnownConstant made = {.key = &node->children};
        made.is_usable = totalling.totals.count > 2 &&
                         make_operand(unit,
                                      value_list_over(&arena, totalling.totals.items,
                                                      (int64_t)totalling.totals.count),
                                      &made.operand);
        VEC_PUSH(unit->pool, &unit->constants, made);
        known = &unit->constants.items[unit->constants.count - 1];
    }
    return known->is_usable ? pool_copy(unit->pool, &known->operand, 1, sizeof(Operand)) : NULL;
}

const Operand *constant_totals(Unit *unit, const Node *list) {
    const KnownConstant *known = constant_at(unit, list);
    return known != NULL && known->is_usable && known->value.type == VALUE_LIST
               ? totals_of(unit, list, total_list)
               : NULL;
}

const Operand *constant_range_totals(Unit *unit, const Node *fold) {
    const Node *items = child_of(fold, 0);
    const Clause *first = items->type == NODE_COMPREHENSION ? &items->clauses.items[0] : NULL;
    if (first == NULL || items->is_set || first->type != CLAUSE_FOR || first->bind != BIND_NAME ||
        first->value->type != NODE_RANGE || walk_any(child_of(items, 0), reads_a_name, unit)) {
        return NULL;
    }
    for (size_t i = 1; i < items->clauses.count; i++) {
        if (walk_any(items->clauses.items[i].value, reads_a_name, unit)) {
            return NULL;
        }
    }
    return totals_of(unit, fold, total_range);
}

const KnownConstant *constant_at(Unit *unit, const Node *node) {
    bool is_named = node->type == NODE_GLOBAL && node->children.count == 0;
    const void *key = is_named ? (const void *)node->definition : node;
    if (!is_named && (node->children.count == 0 || walk_any(node, reads_a_name, unit))) {
        return NULL;
    }
    const KnownConstant *found = find_constant(unit, key);
    if (found != NULL) {
        return found->value.type >= 0 ? found : NULL;
    }
    Evaluation evaluation = {unit, node, .value = {.type = RESULT_UNKNOWN}};
    KnownConstant known = {.key = key, .value = evaluation.value};
    if (attempt_ahead(unit->machine->context, CONSTANT_WORK, evaluate, &evaluation) ==
        ATTEMPT_DONE) {
        known.value = evaluation.value;
        store_hold(unit->machine->store, known.value);
        known.is_usable = make_operand(unit, known.value, &known.operand);
    }
    VEC_PUSH(unit->pool, &unit->constants, known);
    return known.value.type >= 0 ? &unit->constants.items[unit->constants.count - 1] : NULL;
}
