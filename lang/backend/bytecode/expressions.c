#include "lang/backend/bytecode/expressions.h"

#include "lang/backend/bytecode/clauses.h"
#include "lang/backend/bytecode/conditions.h"
#include "lang/backend/bytecode/lists.h"

static const Node *child(const Node *node, size_t index) {
    return node->children.items[index];
}

static int emit_children(Emitter *emitter, const Node *node, size_t from) {
    int first = emitter_reserve(emitter, node->children.count - from);
    for (size_t i = from; i < node->children.count; i++) {
        emit_into(emitter, child(node, i), first + (int)(i - from));
    }
    return first;
}

void emit_arguments(Emitter *emitter, const Node *call) {
    const Clauses *clauses = &call->clauses;
    int *homes = POOL_ARRAY(emitter->pool, int, clauses->count);
    for (size_t i = 0; i < clauses->count; i++) {
        homes[i] = emit_value(emitter, clauses->items[i].value);
    }
    for (size_t i = 0; i < clauses->count; i++) {
        emitter_bind(emitter, clauses->items[i].names.items[0], homes[i]);
    }
    pool_release(emitter->pool, homes);
}

static void emit_call(Emitter *emitter, const Node *node, int to) {
    int arguments = emit_children(emitter, node, 0);
    emitter_at(emitter, node);
    emitter_put(emitter, node->children.count == 0 ? OP_GLOBAL : OP_CALL, to, arguments, 0,
                node->definition->index);
}

/* Returns the register of the guard's answer, unless the code has jumped to the label. */
static int emit_verdict(Emitter *emitter, const Node *position, int fields, Label *is_legal) {
    const KindNode *kind = position->kind;
    if (position->guard == NULL) {
        int verdict = emitter_reserve(emitter, 1);
        emitter_put(emitter, OP_CALL_GUARD, verdict, fields, 0, kind->index);
        return verdict;
    }
    for (size_t i = 0; i < kind->field_names.count; i++) {
        emitter_bind(emitter, kind->field_names.items[i], fields + (int)i);
    }
    if (position->guard->sure.type != TYPE_TRUTH) {
        return emit_value(emitter, position->guard);
    }
    emit_branch(emitter, position->guard, true, is_legal);
    return emitter_constant(emitter, value_truth(false));
}

int emit_fields(Emitter *emitter, const Node *position) {
    const KindNode *kind = position->kind;
    /* Building may change a bag or a game in place, but only reads a number. */
    bool is_one_number = kind->fields.count == 1 && kind->fields.items[0].type == FIELD_NUMBER;
    int fields = is_one_number ? emit_value(emitter, child(position, 0))
                               : emit_children(emitter, position, 0);
    for (size_t i = 0; i < kind->fields.count; i++) {
        emitter->allocations += kind->fields.items[i].type > FIELD_LIST;
    }
    if (kind->guard == NULL) {
        return fields;
    }
    Frontier frontier = emitter_frontier(emitter);
    emitter_at(emitter, position);
    emitter_put(emitter, OP_CHECK, 0, fields, 0, kind->index);
    Label is_legal = {0};
    int verdict = emit_verdict(emitter, position, fields, &is_legal);
    emitter_retreat(emitter, frontier);
    emitter_at(emitter, position);
    emitter_put(emitter, OP_REQUIRE, verdict, fields, 0, kind->index);
    emitter_place(emitter, &is_legal);
    return fields;
}

static void emit_operation(Emitter *emitter, const Node *node, Opcode opcode, int to) {
    int left = emit_value(emitter, child(node, 0));
    int right = node->children.count > 1 ? emit_value(emitter, child(node, 1)) : left;
    emitter_at(emitter, node);
    emitter_put(emitter, opcode, to, left, right, 0);
    emitter_vouch(emitter, child(node, 0), child(node, node->children.count - 1));
    if (opcode == OP_ADD || opcode == OP_MULTIPLY) {
        emitter->allocations += node->static_type != TYPE_INTEGER && !ir_is_number(node);
    }
}

static void emit_builtin(Emitter *emitter, const Node *node, int to) {
    static const struct {
        const char *name;
        size_t count;
        Opcode opcode;
    } instructions[] = {{"min", 2, OP_MIN},
                        {"max", 2, OP_MAX},
                        {"abs", 1, OP_ABSOLUTE},
                        {"popcount", 1, OP_POPCOUNT},
                        {"len", 1, OP_LENGTH}};
    for (size_t i = 0; i < COUNT_OF(instructions); i++) {
        if (node->children.count == instructions[i].count &&
            is_builtin(node, instructions[i].name)) {
            emit_operation(emitter, node, instructions[i].opcode, to);
            return;
        }
    }
    if (!emit_reduction(emitter, node, to)) {
        int arguments = node->children.count == 1 ? emit_value(emitter, child(node, 0))
                                                  : emit_children(emitter, node, 0);
        emitter_at(emitter, node);
        emitter_put(emitter, OP_BUILTIN, to, arguments, (int)node->children.count,
                    (int)builtin_index(node->builtin));
    }
}

static void emit_choice(Emitter *emitter, const Node *node, int to) {
    Label otherwise = {0};
    Label done = {0};
    emit_branch(emitter, child(node, 0), false, &otherwise);
    emit_into(emitter, child(node, 1), to);
    emitter_jump(emitter, OP_JUMP, 0, 0, 0, &done);
    emitter_place(emitter, &otherwise);
    emit_into(emitter, child(node, 2), to);
    emitter_place(emitter, &done);
}

static void emit_where(Emitter *emitter, const Node *node, int to) {
    if (ir_is_inlined_call(node)) {
        emit_arguments(emitter, node);
        emit_into(emitter, child(node, 0), to);
        return;
    }
    OpenClauses open = {.collector = NO_COLLECTOR};
    clauses_open(emitter, &node->clauses, &open);
    emit_into(emitter, child(node, 0), to);
    clauses_close(emitter, &open);
}

static void emit_position(Emitter *emitter, const Node *node, int to) {
    int fields = emit_fields(emitter, node);
    emitter_at(emitter, node);
    emitter_put(emitter, OP_BUILD, to, fields, 0, node->kind->index);
}

static void emit_list_operation(Emitter *emitter, const Node *node, Opcode opcode, int to) {
    int list = emit_value(emitter, child(node, 0));
    int operands = emit_children(emitter, node, 1);
    emitter_at(emitter, node);
    emitter_put(emitter, opcode, to, list, operands, (int)node->children.count / 2);
}

static Opcode opcode_of(const Node *node) {
    switch (node->type) {
    case NODE_NEGATE:
        return OP_NEGATE;
    case NODE_COMPLEMENT:
        return OP_COMPLEMENT;
    case NODE_RANGE:
        return OP_RANGE;
    case NODE_INDEX:
        return OP_INDEX;
    default:
        return (Opcode)(OP_ADD + (node->operation - OPERATOR_ADD));
    }
}

static void emit_node(Emitter *emitter, const Node *node, int to) {
    switch (node->type) {
    case NODE_INTEGER:
    case NODE_TRUTH:
    case NODE_LOCAL:
        emitter_put(emitter, OP_MOVE, to, emit_value(emitter, node), 0, 0);
        break;
    case NODE_NOTHING:
        emitter_load(emitter, to, value_sum(POOL_NEW(emitter->pool, Sum)));
        break;
    case NODE_GLOBAL:
        emit_call(emitter, node, to);
        break;
    case NODE_POSITION:
        emit_position(emitter, node, to);
        break;
    case NODE_BUILTIN:
        emit_builtin(emitter, node, to);
        break;
    case NODE_NOT:
    case NODE_AND:
    case NODE_OR:
    case NODE_COMPARE:
        emit_condition(emitter, node, to);
        break;
    case NODE_IF:
        emit_choice(emitter, node, to);
        break;
    case NODE_LIST:
    case NODE_COMPREHENSION:
        emit_list(emitter, node, to);
        break;
    case NODE_WHERE:
        emit_where(emitter, node, to);
        break;
    case NODE_SLICE:
    case NODE_UPDATE:
        emit_list_operation(emitter, node, node->type == NODE_SLICE ? OP_SLICE : OP_UPDATE, to);
        break;
    default:
        emit_operation(emitter, node, opcode_of(node), to);
    }
}

/* Returns its register. A cancelled move must not leave half a result there. */
static int emit_invariant(Emitter *emitter, const Node *node) {
    const Invariants *invariants = emitter->invariants;
    while (invariants->loop != node->invariant_of) {
        invariants = invariants->outer;
    }
    int home = invariants->first_register + node->invariant_number;
    Label known = {0};
    emitter_jump(emitter, OP_JUMP_KNOWN, home, 0, 0, &known);
    Frontier frontier = emitter_frontier(emitter);
    int result = emitter_reserve(emitter, 1);
    emit_node(emitter, node, result);
    emitter_put(emitter, OP_MOVE, home, result, 0, 0);
    emitter_retreat(emitter, frontier);
    emitter_place(emitter, &known);
    return home;
}

void emit_into(Emitter *emitter, const Node *node, int to) {
    Frontier frontier = emitter_frontier(emitter);
    context_spend(pool_context(emitter->pool), 1);
    if (node->invariant_of != NULL) {
        emitter_put(emitter, OP_MOVE, to, emit_invariant(emitter, node), 0, 0);
    } else {
        emit_node(emitter, node, to);
    }
    emitter_retreat(emitter, frontier);
}

int emit_value(Emitter *emitter, const Node *node) {
    if (node->type == NODE_LOCAL) {
        return emitter_find(emitter, node->local)->scope.home;
    }
    if (node->type == NODE_INTEGER) {
        return emitter_constant(emitter, value_integer(node->integer));
    }
    if (node->type == NODE_TRUTH) {
        return emitter_constant(emitter, value_truth(node->integer != 0));
    }
    if (node->invariant_of != NULL) {
        return emit_invariant(emitter, node);
    }
    int home = emitter_reserve(emitter, 1);
    emit_into(emitter, node, home);
    return home;
}
