/* Each expression becomes statements that leave its value in a variable. Its parts are worked out
 * in the order in which the bytecode takes them, so that the same one fails or cancels first. */
#include "lang/backend/c/unit.h"

Operand write_as(Unit *unit, const Node *node, WordType type) {
    return unit_convert(unit, write_value(unit, node), type);
}

Operand write_list(Unit *unit, const Node *node) {
    Operand list = write_value(unit, node);
    return list.type.depth > 0 ? list : unit_convert(unit, list, list_type(ANYTHING));
}

Operand *write_children(Unit *unit, const Node *node) {
    Operand *operands = POOL_ARRAY(unit->pool, Operand, node->children.count);
    for (size_t i = 0; i < node->children.count; i++) {
        operands[i] = write_value(unit, child_of(node, i));
    }
    return operands;
}

static bool holds_several(Operand operand) {
    return operand.type.depth > 0 || operand.type.base == WORD_GAME;
}

/* `mark` is where the heap ended before either was made. Outside a def, a call may be shared. */
static Operand write_join(Unit *unit, Operand left, Operand right, Operand mark) {
    WordType type = left.type;
    if (!unit_unify(&type, right.type)) {
        return unit_give_up(unit);
    }
    left = unit_convert(unit, left, type);
    right = unit_convert(unit, right, type);
    if (unit->body.is_routine && type.depth + (type.base == WORD_GAME) == 1) {
        return unit_define(unit, type, "TRY(join_onto, %s, %s, word_list(%s))", left.text,
                           right.text, mark.text);
    }
    return unit_define(unit, type, "TRY(join, %s, %s)", left.text, right.text);
}

static Operand write_arithmetic(Unit *unit, const Node *node) {
    static const char *const operations[] = {"add",     "subtract",   "multiply",   "divide",
                                             "modulo",  "power",      "bit_and",    "bit_or",
                                             "bit_xor", "shift_left", "shift_right"};
    Operand mark = unit->body.is_routine && node->operation == OPERATOR_ADD
                       ? unit_define(unit, A_NUMBER, "list_word(work->heap)")
                       : operand_number(A_NUMBER, 0);
    Operand left = write_value(unit, child_of(node, 0));
    Operand right = write_value(unit, child_of(node, 1));
    if (is_a(left, WORD_BOARD) || is_a(right, WORD_BOARD)) {
        return write_board_operator(unit, node->operation, left, right);
    }
    bool has_several = holds_several(left) || holds_several(right);
    if (node->operation == OPERATOR_ADD && has_several) {
        return write_join(unit, left, right, mark);
    }
    if (node->operation == OPERATOR_MULTIPLY && has_several) {
        Operand list = holds_several(left) ? left : right;
        Operand times = unit_convert(unit, holds_several(left) ? right : left, A_NUMBER);
        return unit_define(unit, list.type, "TRY(repeat, %s, %s)", list.text, times.text);
    }
    /* Until the type of a recursive call is known, that of a sum with it is not either. */
    bool is_open =
        node->operation <= OPERATOR_MULTIPLY && (is_a(left, WORD_ANY) || is_a(right, WORD_ANY));
    if (is_open) {
        return unit_give_up(unit);
    }
    left = unit_convert(unit, left, A_NUMBER);
    right = unit_convert(unit, right, A_NUMBER);
    return unit_define(unit, A_NUMBER, "TRY(%s, %s, %s)", operations[node->operation], left.text,
                       right.text);
}

Operand write_test(Unit *unit, Operator test, Operand left, Operand right) {
    static const char *const signs[] = {"==", "!=", "<", "<=", ">", ">="};
    bool is_membership = test == OPERATOR_IN || test == OPERATOR_NOT_IN;
    if (is_membership && is_a(left, WORD_BOARD) && is_a(right, WORD_BOARD)) {
        return unit_define(unit, A_TRUTH, "(%s & ~%s) %s 0", left.text, right.text,
                           test == OPERATOR_IN ? "==" : "!=");
    }
    WordType type = is_membership ? item_type(right.type) : right.type;
    bool is_order = !is_membership && test >= OPERATOR_LESS;
    if (!word_type_join(&type, left.type) || type.base == WORD_GAME ||
        (type.base == WORD_BOARD && is_order) || (is_membership && right.type.depth == 0)) {
        return unit_give_up(unit);
    }
    if (is_membership) {
        return unit_define(unit, A_TRUTH, "%sTRY(contains, %s, %s, %d)",
                           test == OPERATOR_IN ? "" : "!", left.text, right.text, type.depth);
    }
    const char *sign = signs[test - OPERATOR_EQUAL];
    return type.depth == 0 ? unit_define(unit, A_TRUTH, "%s %s %s", left.text, sign, right.text)
                           : unit_define(unit, A_TRUTH, "TRY(order_of, %s, %s, %d) %s 0", left.text,
                                         right.text, type.depth, sign);
}

static Operand write_comparison(Unit *unit, const Node *node) {
    Operand verdict = unit_define(unit, A_TRUTH, "0");
    Operand left = write_value(unit, child_of(node, 0));
    for (size_t i = 0; i < node->comparisons.count; i++) {
        Operator test = node->comparisons.items[i];
        Operand first;
        Operand last;
        unit_write(unit, i > 0 ? "if (%s) {" : "{", verdict.text);
        if (test >= OPERATOR_IN && i + 1 == node->comparisons.count && is_a(left, WORD_NUMBER) &&
            write_range_ends(unit, child_of(node, i + 1), &first, &last)) {
            unit_write(unit, "%s = %s(%s <= %s && %s <= %s);", verdict.text,
                       test == OPERATOR_IN ? "" : "!", first.text, left.text, left.text, last.text);
            break;
        }
        Operand right = write_value(unit, child_of(node, i + 1));
        unit_write(unit, "%s = %s;", verdict.text, write_test(unit, test, left, right).text);
        left = right;
    }
    for (size_t i = 0; i < node->comparisons.count; i++) {
        unit_write(unit, "}");
    }
    return verdict;
}

static Operand write_junction(Unit *unit, const Node *node) {
    Operand verdict =
        unit_define(unit, A_TRUTH, "%s", write_as(unit, child_of(node, 0), A_TRUTH).text);
    unit_write(unit, "if (%s%s) {", node->type == NODE_OR ? "!" : "", verdict.text);
    unit_write(unit, "%s = %s; }", verdict.text, write_as(unit, child_of(node, 1), A_TRUTH).text);
    return verdict;
}

/* Both branches are written before the type that covers them is known, and ended afterwards. */
static Operand write_choice(Unit *unit, const Node *node) {
    Operand condition = write_as(unit, child_of(node, 0), A_TRUTH);
    Operand result = unit_define(unit, ANYTHING, "0");
    Text before = unit->body.text;
    Text texts[2];
    Operand values[2];
    for (size_t i = 0; i < 2; i++) {
        unit->body.text = text_new(unit->pool);
        values[i] = write_value(unit, child_of(node, i + 1));
        texts[i] = unit->body.text;
        unit_unify(&result.type, values[i].type);
    }
    unit->body.text = before;
    unit_write(unit, "if (%s)", condition.text);
    for (size_t i = 0; i < 2; i++) {
        unit_write(unit, "%s{\n%s", i > 0 ? "else " : "", text_string(&texts[i]));
        unit_write(unit, "%s = %s; }", result.text,
                   unit_convert(unit, values[i], result.type).text);
        text_free(&texts[i]);
    }
    return result;
}

static Operand write_where(Unit *unit, const Node *node) {
    Operand result = unit_define(unit, ANYTHING, "0");
    OpenLoops open = {0};
    loops_open(unit, &node->clauses, &open);
    Operand value = write_value(unit, child_of(node, 0));
    unit_write(unit, "%s = %s;", result.text, value.text);
    loops_close(unit, &open, true);
    result.type = value.type;
    return result;
}

static Operand write_index(Unit *unit, const Node *node) {
    Operand list = write_list(unit, child_of(node, 0));
    Operand first = write_as(unit, child_of(node, 1), A_NUMBER);
    if (node->type == NODE_INDEX) {
        return unit_define(unit, item_type(list.type), "TRY(item_at, %s, %s)", list.text,
                           first.text);
    }
    Operand last = write_as(unit, child_of(node, 2), A_NUMBER);
    return unit_define(unit, list.type, "TRY(slice, %s, %s, %s)", list.text, first.text, last.text);
}

static Operand write_name(const Unit *unit, const Node *node) {
    const Named *named = unit->body.names;
    while (named->local != node->local) {
        named = named->outer;
    }
    return named->value;
}

static Operand write_node(Unit *unit, const Node *node) {
    Operand first;
    Operand last;
    switch (node->type) {
    case NODE_INTEGER:
    case NODE_TRUTH:
        return operand_number(node->type == NODE_TRUTH ? A_TRUTH : A_NUMBER, node->integer);
    case NODE_NOTHING:
        return unit_define(unit, A_GAME, "TRY(new_list, 0)");
    case NODE_LOCAL:
        return write_name(unit, node);
    case NODE_GLOBAL:
        /* A query has no sample to tell it when remembering would be quicker. */
        return node->children.count == 0 ||
                       (node->definition->is_recursive && unit->native->query != NULL)
                   ? unit_give_up(unit)
                   : write_call(unit, node->definition->body, &node->definition->parameters,
                                write_children(unit, node), true);
    case NODE_POSITION:
        return unit_define(unit, A_GAME, "TRY(list_from, 1, &%s, 1)", write_key(unit, node).text);
    case NODE_BUILTIN:
        return write_builtin(unit, node);
    case NODE_NEGATE:
        return unit_define(unit, A_NUMBER, "TRY(subtract, 0, %s)",
                           write_as(unit, child_of(node, 0), A_NUMBER).text);
    case NODE_COMPLEMENT:
        return unit_define(unit, A_NUMBER, "~%s", write_as(unit, child_of(node, 0), A_NUMBER).text);
    case NODE_NOT:
        return unit_define(unit, A_TRUTH, "!%s", write_as(unit, child_of(node, 0), A_TRUTH).text);
    case NODE_AND:
    case NODE_OR:
        return write_junction(unit, node);
    case NODE_BINARY:
        return write_arithmetic(unit, node);
    case NODE_COMPARE:
        return write_comparison(unit, node);
    case NODE_IF:
        return write_choice(unit, node);
    case NODE_RANGE:
        return write_range_ends(unit, node, &first, &last)
                   ? unit_define(unit, list_type(A_NUMBER), "TRY(range_list, %s, %s)", first.text,
                                 last.text)
                   : unit_give_up(unit);
    case NODE_LIST:
        return write_list_literal(unit, node);
    case NODE_COMPREHENSION:
        return write_comprehension(unit, node);
    case NODE_WHERE:
        return write_where(unit, node);
    case NODE_INDEX:
    case NODE_SLICE:
        return write_index(unit, node);
    case NODE_UPDATE:
        return write_update(unit, node);
    default:
        return unit_give_up(unit);
    }
}

Operand write_value(Unit *unit, const Node *node) {
    enum { DEEPEST = 300 }; /* of expressions within calls within expressions */
    const KnownConstant *known = constant_at(unit, node);
    Span outer = unit->depth > 0 ? unit->span : node->span;
    unit->span = known != NULL && known->is_usable ? outer : node->span;
    if (known != NULL || unit->depth == DEEPEST) {
        return known != NULL && known->is_usable ? known->operand : unit_give_up(unit);
    }
    unit->depth++;
    Operand value = write_node(unit, node);
    unit->depth--;
    unit->span = outer;
    return value.type.depth <= DEEPEST_WORD_TYPE ? value : unit_give_up(unit);
}
