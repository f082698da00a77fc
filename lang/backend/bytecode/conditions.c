#include "lang/backend/bytecode/conditions.h"

#include "lang/backend/bytecode/expressions.h"

static void emit_test(Emitter *emitter, Operator test, int left, int right, bool when,
                      Label *target) {
    static const struct {
        Opcode opcode;
        bool swaps, negates;
    } forms[] = {
        [OPERATOR_EQUAL] = {OP_JUMP_EQUAL, false, false},
        [OPERATOR_NOT_EQUAL] = {OP_JUMP_EQUAL, false, true},
        [OPERATOR_LESS] = {OP_JUMP_LESS, false, false},
        [OPERATOR_LESS_EQUAL] = {OP_JUMP_LESS, true, true},
        [OPERATOR_GREATER] = {OP_JUMP_LESS, true, false},
        [OPERATOR_GREATER_EQUAL] = {OP_JUMP_LESS, false, true},
        [OPERATOR_IN] = {OP_JUMP_IN, false, false},
        [OPERATOR_NOT_IN] = {OP_JUMP_IN, false, true},
    };
    bool swaps = forms[test].swaps;
    emitter_jump(emitter, forms[test].opcode, swaps ? right : left, swaps ? left : right,
                 when != forms[test].negates, target);
}

static bool is_literal(const Node *node, int64_t least, int64_t most) {
    return node->type == NODE_INTEGER && node->integer >= least && node->integer <= most;
}

static bool is_unhoisted(const Node *node, Operator operation) {
    return node->type == NODE_BINARY && node->operation == operation && node->invariant_of == NULL;
}

/* `mask >> i & 1 == 1` and its kin are one instruction. Returns false for any other comparison. */
static bool emit_bit_test(Emitter *emitter, const Node *node, bool when, Label *target) {
    Operator test = node->comparisons.items[0];
    const Node *bit = node->children.items[0];
    const Node *expected = node->children.items[1];
    if (node->comparisons.count != 1 || test > OPERATOR_NOT_EQUAL || !is_literal(expected, 0, 1) ||
        !is_unhoisted(bit, OPERATOR_BIT_AND) || !is_literal(bit->children.items[1], 1, 1) ||
        !is_unhoisted(bit->children.items[0], OPERATOR_SHIFT_RIGHT)) {
        return false;
    }
    const Node *shift = bit->children.items[0];
    int mask = emit_value(emitter, shift->children.items[0]);
    int place = emit_value(emitter, shift->children.items[1]);
    bool holds_if_set = (test == OPERATOR_EQUAL) == (expected->integer == 1);
    emitter_at(emitter, shift);
    emitter_jump(emitter, OP_JUMP_BIT, mask, place, holds_if_set == when, target);
    emitter_vouch(emitter, shift->children.items[0], shift->children.items[1]);
    return true;
}

static void emit_comparison(Emitter *emitter, const Node *node, bool when, Label *target) {
    Label is_false = {0};
    int left = emit_value(emitter, node->children.items[0]);
    for (size_t i = 0; i < node->comparisons.count; i++) {
        int right = emit_value(emitter, node->children.items[i + 1]);
        bool decides = !when || i + 1 == node->comparisons.count;
        emitter_at(emitter, node);
        emit_test(emitter, node->comparisons.items[i], left, right, decides && when,
                  decides ? target : &is_false);
        emitter_vouch(emitter, node->children.items[i], node->children.items[i + 1]);
        left = right;
    }
    emitter_place(emitter, &is_false);
}

void emit_comparison_keeping(Emitter *emitter, const Node *node, int sides, Label *if_false) {
    emit_into(emitter, node->children.items[0], sides + 1);
    for (size_t i = 0; i < node->comparisons.count; i++) {
        emitter_put(emitter, OP_MOVE, sides, sides + 1, 0, 0);
        emit_into(emitter, node->children.items[i + 1], sides + 1);
        emitter_at(emitter, node);
        emit_test(emitter, node->comparisons.items[i], sides, sides + 1, false, if_false);
    }
}

static void emit_junction(Emitter *emitter, const Node *node, bool when, Label *target) {
    bool decisive = node->type == NODE_OR; /* the truth of the left that makes the right needless */
    Label past = {0};
    emit_branch(emitter, node->children.items[0], decisive, decisive == when ? target : &past);
    emit_branch(emitter, node->children.items[1], when, target);
    emitter_place(emitter, &past);
}

static void emit_own_branch(Emitter *emitter, const Node *node, bool when, Label *target) {
    if (node->type == NODE_NOT) {
        emit_branch(emitter, node->children.items[0], !when, target);
    } else if (node->type == NODE_AND || node->type == NODE_OR) {
        emit_junction(emitter, node, when, target);
    } else if (!emit_bit_test(emitter, node, when, target)) {
        emit_comparison(emitter, node, when, target);
    }
}

void emit_branch(Emitter *emitter, const Node *node, bool when, Label *target) {
    Frontier frontier = emitter_frontier(emitter);
    if (node->invariant_of == NULL && (node->type == NODE_NOT || node->type == NODE_AND ||
                                       node->type == NODE_OR || node->type == NODE_COMPARE)) {
        emit_own_branch(emitter, node, when, target);
    } else if (node->invariant_of == NULL && ir_is_inlined_call(node) &&
               node->sure.type == TYPE_TRUTH) {
        emit_arguments(emitter, node);
        emit_branch(emitter, node->children.items[0], when, target);
    } else {
        int truth = emit_value(emitter, node);
        emitter_at(emitter, node);
        emitter_jump(emitter, OP_JUMP_IF, truth, 0, when, target);
    }
    emitter_retreat(emitter, frontier);
}

void emit_truth(Emitter *emitter, int to, Label *if_false) {
    Label done = {0};
    emitter_put(emitter, OP_MOVE, to, emitter_constant(emitter, value_truth(true)), 0, 0);
    emitter_jump(emitter, OP_JUMP, 0, 0, 0, &done);
    emitter_place(emitter, if_false);
    emitter_put(emitter, OP_MOVE, to, emitter_constant(emitter, value_truth(false)), 0, 0);
    emitter_place(emitter, &done);
}

void emit_condition(Emitter *emitter, const Node *node, int to) {
    Label is_false = {0};
    emit_own_branch(emitter, node, false, &is_false);
    emit_truth(emitter, to, &is_false);
}
