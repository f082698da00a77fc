#include "lang/backend/bytecode/runs.h"

#include "lang/backend/bytecode/conditions.h"
#include "lang/backend/bytecode/expressions.h"

static const Node *child(const Node *node, size_t index) {
    return node->children.items[index];
}

static bool is_name(const Node *node, const Local *name) {
    return node->type == NODE_LOCAL && node->local == name;
}

/* Whether it needs no code, and is the same in every turn. */
static bool is_fixed(const Node *node, const Local *index) {
    return node->type == NODE_INTEGER || (node->type == NODE_LOCAL && node->local != index);
}

static bool is_item(const Node *node, const Local *index) {
    return node->type == NODE_INDEX && child(node, 0)->type == NODE_LOCAL &&
           is_fixed(child(node, 0), index) && is_name(child(node, 1), index);
}

static Opcode operation_of(const Node *node) {
    if (node->type == NODE_BINARY && node->operation <= OPERATOR_SUBTRACT) {
        return node->operation == OPERATOR_ADD ? OP_ADD : OP_SUBTRACT;
    }
    return is_builtin(node, "min") ? OP_MIN : is_builtin(node, "max") ? OP_MAX : OP_MOVE;
}

/* xs[i], or an operation on that and a fixed operand. `list` is NULL for any other node. */
typedef struct {
    const Node *list, *operand;
    Opcode operation;
} Change;

static Change change_in(const Node *node, const Local *index) {
    Opcode operation = operation_of(node);
    if (is_item(node, index)) {
        return (Change){child(node, 0), child(node, 1), OP_MOVE};
    }
    bool has_two = operation != OP_MOVE && node->children.count == 2;
    for (size_t side = 0; has_two && side < (operation == OP_SUBTRACT ? 1 : 2); side++) {
        if (is_item(child(node, side), index) && is_fixed(child(node, 1 - side), index)) {
            return (Change){child(child(node, side), 0), child(node, 1 - side), operation};
        }
    }
    return (Change){0};
}

/* The index at which the branch that is taken may change. */
typedef struct {
    const Node *value;
    bool stands_alone; /* else the turn at that index goes the way of those after it */
} Border;

static Border border_of(const Node *test, const Local *index) {
    if (test->type != NODE_COMPARE || test->comparisons.count != 1 ||
        test->comparisons.items[0] >= OPERATOR_IN) {
        return (Border){0};
    }
    Operator sign = test->comparisons.items[0];
    if (is_name(child(test, 0), index) && is_fixed(child(test, 1), index)) {
        return (Border){child(test, 1), sign != OPERATOR_LESS && sign != OPERATOR_GREATER_EQUAL};
    }
    if (is_name(child(test, 1), index) && is_fixed(child(test, 0), index)) {
        return (Border){child(test, 0), sign != OPERATOR_GREATER && sign != OPERATOR_LESS_EQUAL};
    }
    return (Border){0};
}

static void emit_branch_item(Emitter *emitter, const Node *item, const Local *index, Border border,
                             OpenClauses *open) {
    Frontier frontier = emitter_frontier(emitter);
    Change change = change_in(item, index);
    if (change.list != NULL) {
        int list = emit_value(emitter, change.list);
        int operand = emit_value(emitter, change.operand);
        int limit = border.value ? emit_value(emitter, border.value) : open->variables;
        int run = emitter_jump(emitter, OP_APPEND_RUN, list, operand, limit, clauses_skip(open));
        emitter->function->code.items[run].run_operation = (uint8_t)change.operation;
        emitter->function->code.items[run].run_stops_twice = border.stands_alone;
    }
    int value = emit_value(emitter, item);
    emitter_at(emitter, item);
    emitter_put(emitter, OP_APPEND, open->collector, value, 0, 0);
    emitter_retreat(emitter, frontier);
}

bool emit_runs(Emitter *emitter, const Node *comprehension, OpenClauses *open) {
    const Clause *clause = &comprehension->clauses.items[0];
    if (comprehension->clauses.count != 1 || clause->type != CLAUSE_FOR ||
        clause->bind != BIND_NAME || open->loops.items[0].next != OP_NEXT_RANGE) {
        return false;
    }
    const Local *index = clause->names.items[0];
    const Node *item = child(comprehension, 0);
    if (change_in(item, index).list != NULL) {
        emit_branch_item(emitter, item, index, (Border){0}, open);
        return true;
    }
    Border border = item->type == NODE_IF ? border_of(child(item, 0), index) : (Border){0};
    if (border.value == NULL) {
        return false;
    }
    Label otherwise = {0};
    emit_branch(emitter, child(item, 0), false, &otherwise);
    emit_branch_item(emitter, child(item, 1), index, border, open);
    emitter_jump(emitter, OP_JUMP, 0, 0, 0, clauses_skip(open));
    emitter_place(emitter, &otherwise);
    emit_branch_item(emitter, child(item, 2), index, border, open);
    return true;
}
