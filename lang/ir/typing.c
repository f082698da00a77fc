/* What each node is sure to give, if it gives anything. check/types.c looks for mistakes, and takes
 * 0 for a game; code that tests no types relies on this pass, so here all doubt is TYPE_UNKNOWN.
 * A param may be anything, and so may the items of a field. */
#include "lang/ir/pass.h"

static const SureType ANYTHING = {TYPE_UNKNOWN, TYPE_UNKNOWN};
static const SureType NUMBER = {TYPE_INTEGER, TYPE_UNKNOWN};
static const SureType NUMBERS = {TYPE_LIST, TYPE_INTEGER};

static SureType of_child(const Node *node, size_t index) {
    return node->children.items[index]->sure;
}

static SureType of_type(StaticType type) {
    return (SureType){type >= TYPE_GAME ? TYPE_UNKNOWN : type, TYPE_UNKNOWN};
}

static StaticType common(StaticType a, StaticType b) {
    return a == b ? a : TYPE_UNKNOWN;
}

static SureType either(SureType a, SureType b) {
    return (SureType){common(a.type, b.type), common(a.item, b.item)};
}

static SureType of_name(const ScopedName *name) {
    if (name == NULL || name->clause == NULL) {
        return name != NULL && name->is_field ? of_type(name->local->type) : ANYTHING;
    }
    SureType sure = name->clause->value->sure;
    sure = name->clause->type == CLAUSE_FOR ? of_type(sure.item) : sure;
    return name->clause->bind == BIND_UNPACK ? of_type(sure.item) : sure;
}

static bool is_nonzero_literal(const Node *node) {
    return node->type == NODE_INTEGER && node->integer != 0;
}

static SureType of_binary(const Node *node) {
    SureType left = of_child(node, 0);
    SureType right = of_child(node, 1);
    if (node->operation == OPERATOR_ADD) {
        bool adds_number = is_nonzero_literal(node->children.items[0]) ||
                           is_nonzero_literal(node->children.items[1]);
        return adds_number ? NUMBER : either(left, right);
    }
    if (node->operation == OPERATOR_MULTIPLY) {
        return left.type == TYPE_LIST    ? left
               : right.type == TYPE_LIST ? right
                                         : either(left, right);
    }
    bool has_number = left.type == TYPE_INTEGER || right.type == TYPE_INTEGER;
    return has_number || !operator_combines_boards(node->operation) ? NUMBER : ANYTHING;
}

static SureType of_builtin(const Node *node) {
    SureType first = of_child(node, 0);
    if (is_builtin(node, "min") || is_builtin(node, "max")) {
        SureType sure = node->children.count == 1 ? of_type(first.item) : first;
        for (size_t i = 1; i < node->children.count; i++) {
            sure = either(sure, of_child(node, i));
        }
        return sure;
    }
    if (is_builtin(node, "sum")) {
        return first.item == TYPE_INTEGER ? NUMBER : ANYTHING;
    }
    if (is_builtin(node, "sorted") || is_builtin(node, "reversed") ||
        is_builtin(node, "remove_at")) {
        return (SureType){TYPE_LIST, first.item};
    }
    if (is_builtin(node, "bits") || is_builtin(node, "indices") || is_builtin(node, "divisors") ||
        is_builtin(node, "components")) {
        return NUMBERS;
    }
    return node->builtin->solves ? ANYTHING : of_type(node->builtin->result);
}

static SureType of_list(const Node *node) {
    SureType sure = {TYPE_LIST, TYPE_UNKNOWN};
    for (size_t i = 0; i < node->children.count; i++) {
        const Node *item = node->children.items[i];
        bool spreads =
            node->type == NODE_LIST && item->type == NODE_RANGE && !item->is_parenthesised;
        StaticType type = spreads ? TYPE_INTEGER : item->sure.type;
        sure.item = i == 0 ? type : common(sure.item, type);
    }
    return sure;
}

static SureType of_part_of_list(const Node *node) {
    SureType sure = {TYPE_LIST, of_child(node, 0).item};
    for (size_t i = 2; node->type == NODE_UPDATE && i < node->children.count; i += 2) {
        sure.item = common(sure.item, of_child(node, i).type);
    }
    return node->type == NODE_INDEX ? of_type(sure.item) : sure;
}

static SureType of_node(const Pass *pass, const Node *node) {
    switch (node->type) {
    case NODE_LOCAL:
        return of_name(pass_find(pass, node));
    case NODE_GLOBAL:
        return node->definition->solves ? ANYTHING : of_type(node->static_type);
    case NODE_BUILTIN:
        return of_builtin(node);
    case NODE_BINARY:
        return of_binary(node);
    case NODE_IF:
        return either(of_child(node, 1), of_child(node, 2));
    case NODE_RANGE:
        return NUMBERS;
    case NODE_LIST:
    case NODE_COMPREHENSION:
        return of_list(node);
    case NODE_WHERE:
        return of_child(node, 0);
    case NODE_INDEX:
    case NODE_SLICE:
    case NODE_UPDATE:
        return of_part_of_list(node);
    default: /* literals, and operators with one type of result */
        return of_type(node->static_type);
    }
}

void find_types(Pass *pass, Node *node) {
    pass_descend(pass, node, find_types);
    node->sure = of_node(pass, node);
}
