#include "lang/ir/ir.h"
#include "lang/syntax/walk.h"

bool ir_is_inlined_call(const Node *node) {
    return node->type == NODE_WHERE && node->definition != NULL;
}

bool ir_is_literal_list(const Node *node) {
    bool is_literal = node->type == NODE_LIST && !node->is_set;
    for (size_t i = 0; is_literal && i < node->children.count; i++) {
        is_literal = node->children.items[i]->type == NODE_INTEGER;
    }
    return is_literal;
}

bool ir_is_sum_of_games(const Node *node) {
    return node->type == NODE_BINARY && node->operation == OPERATOR_ADD &&
           (node->children.items[0]->static_type == TYPE_GAME ||
            node->children.items[1]->static_type == TYPE_GAME);
}

Node *ir_summed_positions(const Node *node) {
    Node *items = is_builtin(node, "sum") ? node->children.items[0] : NULL;
    bool fits = items != NULL && items->type == NODE_COMPREHENSION && !items->is_set &&
                items->children.items[0]->static_type == TYPE_GAME;
    return fits ? items : NULL;
}

static bool works_on_masks(void *data, const Node *node) {
    for (size_t i = 0; i < node->clauses.count; i++) {
        const Clause *clause = &node->clauses.items[i];
        if (clause->type == CLAUSE_FOR && is_builtin(clause->value, "bits")) {
            return true;
        }
    }
    if (node->guard != NULL) {
        return walk_any(node->guard, works_on_masks, data);
    }
    return node->type == NODE_BINARY &&
           (node->operation == OPERATOR_BIT_AND || node->operation == OPERATOR_SHIFT_LEFT ||
            node->operation == OPERATOR_SHIFT_RIGHT);
}

bool ir_uses_masks(const KindNode *kind) {
    for (size_t i = 0; i < kind->moves.count; i++) {
        const MoveNode *move = kind->moves.items[i];
        Node whole = {.type = NODE_WHERE, .clauses = move->clauses};
        if (walk_any(&whole, works_on_masks, NULL) ||
            walk_any(move->result, works_on_masks, NULL)) {
            return true;
        }
    }
    return false;
}

static bool lists_bits_of(void *local, const Node *node) {
    return is_builtin(node, "bits") && node->children.items[0]->type == NODE_LOCAL &&
           node->children.items[0]->local == local;
}

bool ir_starts_with_mask(const KindNode *kind) {
    for (size_t i = 0; kind->fields.count > 0 && i < kind->moves.count; i++) {
        Node whole = {.type = NODE_WHERE, .clauses = kind->moves.items[i]->clauses};
        if (walk_any(&whole, lists_bits_of, kind->field_names.items[0])) {
            return true;
        }
    }
    return false;
}
