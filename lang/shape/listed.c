/* The rule must have one of these forms, with any tests and names that do not read n:
 *
 *     heap(n - TAKE) for k in LIST           Tests may also repeat TAKE <= n, and TAKE is >= 1.
 *     heap(n - TAKE) for k in FIRST..LAST    LAST may read n only if TAKE <= n implies k <= LAST.
 *     heap(j) for j in 0..n - LEAST          Tests may read n and j only as n - j.
 *
 * In each, the heap cuts off no take that fits. */
#include "lang/shape/listed.h"

#include "lang/syntax/walk.h"

enum { NOT_POSITIVE = -1, HIGH_DEGREE = 2, MOST_STEPS = 200 };

typedef struct {
    const Local *local;
    const Node *value;
} Name;

typedef struct {
    Reader *reader;
    const Local *heap;
    const Node *rest; /* what the move leaves */
    const Local *variable;
    const Node *source; /* what the variable runs over */
    bool loops_over_rest;
    VEC(Name) names;
    int steps;
} Listing;

static const Node *child(const Node *node, size_t index) {
    return node->children.items[index];
}

static const Node *look_through_names(const Listing *listing, const Node *node) {
    for (size_t i = listing->names.count; i-- > 0;) {
        if (node->type == NODE_LOCAL && node->local == listing->names.items[i].local) {
            node = listing->names.items[i].value;
        }
    }
    return node;
}

static bool is_local(const Listing *listing, const Node *node, const Local *local) {
    node = look_through_names(listing, node);
    return node->type == NODE_LOCAL && node->local == local;
}

static bool is_heap(const Listing *listing, const Node *node) {
    return is_local(listing, node, listing->heap);
}

static bool is_operation(const Node *node, Operator operation) {
    return node->type == NODE_BINARY && node->operation == operation;
}

static bool is_written_at_least(const Node *node, int64_t least) {
    return node->type == NODE_INTEGER && node->integer >= least;
}

/* The x of n - x, or NULL. */
static const Node *taken_in(const Listing *listing, const Node *node) {
    node = look_through_names(listing, node);
    return is_operation(node, OPERATOR_SUBTRACT) && is_heap(listing, child(node, 0))
               ? child(node, 1)
               : NULL;
}

/* Whether the value can differ between two heaps for the same take. A name that can is the heap,
 * the rest, or n - x: read_clauses admits no other. */
static bool reads_heap(const Listing *listing, const Node *node) {
    const Node *taken = taken_in(listing, node);
    if (taken != NULL) {
        return !listing->loops_over_rest || !is_local(listing, taken, listing->variable);
    }
    bool reads = is_heap(listing, node) ||
                 (listing->loops_over_rest && is_local(listing, node, listing->variable));
    for (size_t i = 0; !reads && i < node->children.count; i++) {
        reads = reads_heap(listing, child(node, i));
    }
    for (size_t i = 0; !reads && i < node->clauses.count; i++) {
        reads = reads_heap(listing, node->clauses.items[i].value);
    }
    return reads;
}

static bool is_same(Listing *listing, const Node *a, const Node *b) {
    a = look_through_names(listing, a);
    b = look_through_names(listing, b);
    if (a == b) {
        return true;
    }
    if (a->type != b->type || ++listing->steps > MOST_STEPS) {
        return false;
    }
    if (a->type == NODE_BINARY) {
        return a->operation == b->operation && is_same(listing, child(a, 0), child(b, 0)) &&
               is_same(listing, child(a, 1), child(b, 1));
    }
    return (a->type == NODE_LOCAL && a->local == b->local) ||
           (a->type == NODE_INTEGER && a->integer == b->integer);
}

/* TAKE <= n, or n - TAKE >= 0, either way round. */
static bool repeats_the_limit(Listing *listing, const Node *test) {
    if (test->type != NODE_COMPARE || test->comparisons.count != 1) {
        return false;
    }
    Operator order = test->comparisons.items[0];
    if (order != OPERATOR_LESS_EQUAL && order != OPERATOR_GREATER_EQUAL) {
        return false;
    }
    const Node *low = child(test, order == OPERATOR_GREATER_EQUAL);
    const Node *high = child(test, order == OPERATOR_LESS_EQUAL);
    const Node *take = taken_in(listing, listing->rest);
    if (low->type == NODE_INTEGER && low->integer == 0) {
        return is_same(listing, high, listing->rest);
    }
    return take != NULL && is_heap(listing, high) && is_same(listing, low, take);
}

static bool is_harmless_test(Listing *listing, const Node *test) {
    if (test->type == NODE_AND) {
        return is_harmless_test(listing, child(test, 0)) &&
               is_harmless_test(listing, child(test, 1));
    }
    return !reads_heap(listing, test) || repeats_the_limit(listing, test);
}

/* A d such that the expression is at least k ** d whenever k >= 1, or NOT_POSITIVE. */
static int64_t degree(Listing *listing, const Node *node) {
    node = look_through_names(listing, node);
    if (node->type == NODE_INTEGER) {
        return node->integer >= 1 ? 0 : NOT_POSITIVE;
    }
    if (node->type != NODE_BINARY || ++listing->steps > MOST_STEPS) {
        return is_local(listing, node, listing->variable) ? 1 : NOT_POSITIVE;
    }
    const Node *left = child(node, 0);
    const Node *right = child(node, 1);
    int64_t a = degree(listing, left);
    int64_t b = degree(listing, right);
    int64_t written = right->type == NODE_INTEGER ? right->integer : 1;
    if (a == NOT_POSITIVE || b == NOT_POSITIVE) {
        return NOT_POSITIVE;
    }
    switch (node->operation) {
    case OPERATOR_ADD:
        return larger(a, b);
    case OPERATOR_MULTIPLY:
        return smaller(a + b, HIGH_DEGREE);
    case OPERATOR_POWER:
        return is_written_at_least(left, 2)
                   ? smaller(b, 1)
                   : smaller(a * smaller(written, HIGH_DEGREE), HIGH_DEGREE);
    case OPERATOR_DIVIDE: /* x * (y + z) / 2 is at least x */
        return written == 2 && is_operation(left, OPERATOR_MULTIPLY) &&
                       is_operation(child(left, 1), OPERATOR_ADD)
                   ? degree(listing, child(left, 0))
                   : NOT_POSITIVE;
    default:
        return NOT_POSITIVE;
    }
}

static bool are_all_positive(Value value) {
    for (int64_t i = 0; i < value.list->length; i += list_run_length(value.list, i)) {
        Value item = list_item(value.list, i);
        if (item.type != VALUE_INTEGER || item.integer < 1) {
            return false;
        }
    }
    return true;
}

/* Whether the node is the heap or one of the rule's names; a list's own loops do not count. */
static bool is_bound_local(void *data, const Node *node) {
    const Listing *listing = data;
    return is_heap(listing, node) || look_through_names(listing, node) != node;
}

/* A constant that is a number at least 1, or a list of such. */
static bool is_positive_constant(Listing *listing, const Node *node) {
    if (walk_any(node, is_bound_local, listing)) {
        return false;
    }
    Symbolic value = case_evaluate_concretely(listing->reader, (Case){0}, node).items[0].value;
    return value.type == SYMBOLIC_NUMBER
               ? value.number.constant >= 1
               : value.known.type == VALUE_LIST && are_all_positive(value.known);
}

static void add_name(Listing *listing, const Local *local, const Node *value) {
    VEC_PUSH(listing->reader->pool, &listing->names, (Name){local, value});
}

static bool read_clauses(Listing *listing, const Clauses *clauses);

/* Looks into a def that is given the heap, and into a list that is made from it. */
static bool read_loop(Listing *listing, const Local *variable, const Node *source) {
    if (++listing->steps > MOST_STEPS) {
        return false;
    }
    if (source->type == NODE_GLOBAL && !source->definition->is_recursive &&
        source->children.count == 1 && is_heap(listing, child(source, 0))) {
        add_name(listing, source->definition->parameters.items[0], child(source, 0));
        return read_loop(listing, variable, source->definition->body);
    }
    if (source->type == NODE_COMPREHENSION && reads_heap(listing, source)) {
        bool fits =
            read_clauses(listing, &source->clauses) && !reads_heap(listing, child(source, 0));
        add_name(listing, variable, child(source, 0));
        return fits;
    }
    if (listing->source != NULL) {
        return false;
    }
    listing->variable = variable;
    listing->source = source;
    listing->loops_over_rest = is_local(listing, listing->rest, variable);
    return true;
}

static bool read_name(Listing *listing, const Clause *clause) {
    const Node *taken = taken_in(listing, clause->value);
    bool fits = !reads_heap(listing, clause->value) || (taken && !reads_heap(listing, taken));
    add_name(listing, clause->names.items[0], clause->value);
    return fits;
}

static bool read_clauses(Listing *listing, const Clauses *clauses) {
    for (size_t i = 0; i < clauses->count; i++) {
        const Clause *clause = &clauses->items[i];
        bool fits = clause->type == CLAUSE_IF   ? is_harmless_test(listing, clause->value)
                    : clause->bind != BIND_NAME ? false
                    : clause->type == CLAUSE_FOR
                        ? read_loop(listing, clause->names.items[0], clause->value)
                        : read_name(listing, clause);
        if (!fits) {
            return false;
        }
    }
    return true;
}

static bool is_call_on_heap(const Listing *listing, const Node *node, const char *builtin) {
    return is_builtin(node, builtin) && is_heap(listing, child(node, 0));
}

static const Node *without_margin(const Node *last) {
    bool has_margin = is_operation(last, OPERATOR_ADD) && is_written_at_least(child(last, 1), 0);
    return has_margin ? child(last, 0) : last;
}

/* 2 ** k, 3 ** k or 1 << k, for k from 0 or more to bit_length(n) - 1 or more. */
static bool takes_powers(const Listing *listing, const Node *take) {
    const Node *last = without_margin(child(listing->source, 1));
    if (is_operation(last, OPERATOR_SUBTRACT) && child(last, 1)->type == NODE_INTEGER &&
        child(last, 1)->integer == 1) {
        last = child(last, 0);
    }
    bool is_shift = is_operation(take, OPERATOR_SHIFT_LEFT);
    return (is_shift || is_operation(take, OPERATOR_POWER)) &&
           is_written_at_least(child(take, 0), is_shift ? 1 : 2) &&
           is_local(listing, child(take, 1), listing->variable) &&
           is_written_at_least(child(listing->source, 0), 0) &&
           is_call_on_heap(listing, last, "bit_length");
}

static bool takes_from_range(Listing *listing, const Node *take) {
    const Node *last = without_margin(child(listing->source, 1));
    int64_t needed = !reads_heap(listing, last)                ? 0
                     : is_heap(listing, last)                  ? 1
                     : is_call_on_heap(listing, last, "isqrt") ? HIGH_DEGREE
                                                               : HIGH_DEGREE + 1;
    return degree(listing, take) >= needed &&
           is_positive_constant(listing, child(listing->source, 0));
}

static bool leaves_every_smaller_heap(const Listing *listing) {
    if (listing->source->type != NODE_RANGE) {
        return false;
    }
    const Node *first = child(listing->source, 0);
    const Node *least_take = taken_in(listing, child(listing->source, 1));
    return first->type == NODE_INTEGER && first->integer == 0 && least_take != NULL &&
           is_written_at_least(least_take, 1);
}

bool rule_is_listed(Reader *reader, const KindNode *kind, const MoveNode *move) {
    if (move->result->type != NODE_POSITION || move->result->kind != kind) {
        return false;
    }
    Listing listing = {reader, kind->field_names.items[0], .rest = child(move->result, 0)};
    if (!read_clauses(&listing, &move->clauses) || listing.source == NULL) {
        return false;
    }
    if (listing.loops_over_rest) {
        return leaves_every_smaller_heap(&listing);
    }
    const Node *take = taken_in(&listing, listing.rest);
    if (take == NULL) {
        return false;
    }
    take = look_through_names(&listing, take);
    if (listing.source->type == NODE_RANGE) {
        return takes_powers(&listing, take) || takes_from_range(&listing, take);
    }
    return degree(&listing, take) != NOT_POSITIVE && is_positive_constant(&listing, listing.source);
}
