#include "lang/diagnostics/common_errors.h"

#include <string.h>

#include "lang/check/scope.h"
#include "runtime/text/ascii_fold.h"

static bool is_xor(const Node *node) {
    return node != NULL && node->type == NODE_BINARY && node->operation == OPERATOR_BIT_XOR;
}

/* Nobody writes a power in hexadecimal or binary, or with its base alone in parentheses. */
static bool is_decimal(const Node *node) {
    Span span = node->span;
    bool is_digits = node->type == NODE_INTEGER;
    for (uint32_t at = span.start; is_digits && at < span.end;) {
        Folded folded = fold_at(span.source->text + at, span.end - at);
        is_digits = strchr("0123456789_", folded.plain[0]) != NULL;
        at += folded.size;
    }
    return is_digits;
}

/* Whether a single character parts the two. */
static bool are_tight(Span left, Span right) {
    return left.end < right.start &&
           fold_at(left.source->text + left.end, right.start - left.end).size ==
               right.start - left.end;
}

static bool is_arithmetic(const Node *node) {
    return !node->is_parenthesised && (node->type == NODE_BINARY || node->type == NODE_NEGATE);
}

/* `^` binds loosely, so in `3 * 10^9 + 7` the would-be base and exponent are deep in its sides. */
static const Node *edge(const Node *node, bool is_last) {
    while (is_arithmetic(node)) {
        node = node->children.items[is_last ? node->children.count - 1 : 0];
    }
    return node;
}

static bool looks_like_power(const Node *node, const Node *parent) {
    const Node *left = node->children.items[0];
    const Node *right = node->children.items[1];
    const Node *base = edge(left, true);
    const Node *exponent = edge(right, false);
    if (!is_decimal(base)) {
        return false;
    }
    bool is_usual_base = base->integer == 2 || base->integer == 10;
    bool is_tight = are_tight(base->span, exponent->span);
    if (is_xor(parent) || is_xor(left)) { /* a nim-sum of several heaps */
        return is_tight && base->integer == 10;
    }
    if (base == left) {
        return is_usual_base || (is_decimal(exponent) && (exponent == right || is_tight));
    }
    return is_usual_base && (is_tight || (is_decimal(exponent) && exponent->integer > 2));
}

static void check_indices(Reporter *reporter, const Node *node) {
    for (size_t i = 1; i < node->children.count; i += node->type == NODE_UPDATE ? 2 : 1) {
        const Node *index = node->children.items[i];
        if (index->type != NODE_NEGATE) {
            continue;
        }
        const Node *size = index->children.items[0];
        if (size->type == NODE_INTEGER && size->integer > 0) {
            diagnose_error(
                reporter, index->span,
                pool_printf(reporter->pool, "write `len(xs) - %lld`", (long long)size->integer),
                "indices do not count from the end");
        }
    }
}

static void check_count(Reporter *reporter, Node *node) {
    static const char CURE[] = "put the test in front: `count(p for x in xs)`";
    const Node *list = node->children.items[0];
    if (list->type != NODE_COMPREHENSION) {
        return;
    }
    const Node *item = list->children.items[0];
    if (item->static_type != TYPE_UNKNOWN && item->static_type != TYPE_TRUTH) {
        diagnose_error(reporter, item->span, CURE, "`count` counts truths, and this is not one");
    }
    for (size_t i = 0; i < list->clauses.count; i++) {
        if (list->clauses.items[i].type == CLAUSE_IF && item->static_type == TYPE_UNKNOWN) {
            node->hint = CURE;
        }
    }
}

void common_errors_check_node(Reporter *reporter, Node *node, const Node *parent) {
    if (is_xor(node) && looks_like_power(node, parent)) {
        diagnose_warning(reporter, node->span, "a power is `**`, as in `2 ** 10`",
                         "`^` is XOR, not a power");
    } else if (node->type == NODE_INDEX || node->type == NODE_SLICE || node->type == NODE_UPDATE) {
        check_indices(reporter, node);
    } else if (node->type == NODE_BUILTIN && strcmp(node->builtin->name, "count") == 0) {
        check_count(reporter, node);
    }
}

static bool is_variable(const Node *node) {
    return node->type == NODE_LOCAL || (node->type == NODE_GLOBAL && node->children.count == 0);
}

static void collect_variables(Pool *pool, const Node *node, Scope *names) {
    if (is_variable(node) && scope_find(names, node->name) == NULL) {
        scope_add(pool, names, (Symbol){.name = node->name});
    }
    for (size_t i = 0; i < node->children.count; i++) {
        collect_variables(pool, node->children.items[i], names);
    }
}

/* Hints at each division by something tested. Returns whether the node names anything tested. */
static bool mark_divisions(Pool *pool, Node *node, const Scope *tested) {
    context_spend(pool_context(pool), 1);
    bool is_tested = is_variable(node) && scope_find(tested, node->name) != NULL;
    bool is_last_tested = false;
    for (size_t i = 0; i < node->clauses.count; i++) {
        is_tested |= mark_divisions(pool, node->clauses.items[i].value, tested);
    }
    for (size_t i = 0; i < node->children.count; i++) {
        is_last_tested = mark_divisions(pool, node->children.items[i], tested);
        is_tested |= is_last_tested;
    }
    if (is_last_tested && node->type == NODE_BINARY &&
        (node->operation == OPERATOR_DIVIDE || node->operation == OPERATOR_REMAINDER)) {
        node->hint = "clauses read left to right: put the `if` before the clause that divides";
    }
    return is_tested;
}

void common_errors_check_clauses(Pool *pool, const Clauses *clauses) {
    if (clauses->count < 2) {
        return;
    }
    Pool *scratch = pool_new(pool);
    Scope tested = {0};
    for (size_t i = clauses->count; i > 0; i--) {
        const Clause *clause = &clauses->items[i - 1];
        if (tested.symbols.count > 0) {
            mark_divisions(scratch, clause->value, &tested);
        }
        if (clause->type == CLAUSE_IF) {
            collect_variables(scratch, clause->value, &tested);
        }
    }
    pool_free(scratch);
}
