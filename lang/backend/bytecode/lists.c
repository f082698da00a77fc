#include "lang/backend/bytecode/lists.h"

#include "lang/backend/bytecode/clauses.h"
#include "lang/backend/bytecode/conditions.h"
#include "lang/backend/bytecode/expressions.h"
#include "lang/backend/bytecode/runs.h"

static Value literal_list(Pool *pool, const Node *node) {
    Value *items = POOL_ARRAY(pool, Value, node->children.count);
    for (size_t i = 0; i < node->children.count; i++) {
        items[i] = value_integer(node->children.items[i]->integer);
    }
    List *list = POOL_NEW(pool, List);
    *list = (List){.length = (int64_t)node->children.count, .items = items, .depth = 1};
    list->is_text = node->is_text;
    return (Value){.list = list, .type = VALUE_LIST};
}

static int begin_list(Emitter *emitter) {
    int collector = emitter_reserve(emitter, 2);
    emitter_put(emitter, OP_BEGIN, collector, 0, 0, 0);
    return collector;
}

static void add_item(Emitter *emitter, Opcode opcode, int collector, const Node *item, int x) {
    Frontier frontier = emitter_frontier(emitter);
    int value = emit_value(emitter, item);
    emitter_at(emitter, item);
    emitter_put(emitter, opcode, collector, value, 0, x);
    emitter_retreat(emitter, frontier);
}

static void add_each(Emitter *emitter, Opcode opcode, int collector, const Node *node, int x) {
    OpenClauses open = {.collector = collector};
    clauses_open(emitter, &node->clauses, &open);
    if (opcode != OP_APPEND || !emit_runs(emitter, node, &open)) {
        add_item(emitter, opcode, collector, node->children.items[0], x);
    }
    clauses_close(emitter, &open);
}

void emit_list(Emitter *emitter, const Node *node, int to) {
    if (ir_is_literal_list(node)) {
        emitter_load(emitter, to, literal_list(emitter->pool, node));
        return;
    }
    int collector = begin_list(emitter);
    if (node->type == NODE_COMPREHENSION) {
        add_each(emitter, OP_APPEND, collector, node, 0);
    }
    for (size_t i = 0; node->type == NODE_LIST && i < node->children.count; i++) {
        const Node *item = node->children.items[i];
        bool spreads = item->type == NODE_RANGE && !item->is_parenthesised;
        add_item(emitter, spreads ? OP_SPREAD : OP_APPEND, collector, item, 0);
    }
    emitter_at(emitter, node);
    emitter_put(emitter, OP_FINISH, to, collector, node->is_set, 0);
}

/* Numbers are merged as they come; the built-in then sees what is left, so it alone decides what
 * an empty list or an item of another type means. */
static void emit_fold(Emitter *emitter, const Node *call, Opcode merge, int to) {
    int collector = begin_list(emitter);
    add_each(emitter, OP_FOLD, collector, call->children.items[0], (int)merge);
    emitter_at(emitter, call);
    emitter_put(emitter, OP_FINISH, to, collector, false, 0);
    emitter_put(emitter, OP_BUILTIN, to, to, 1, (int)builtin_index(call->builtin));
}

/* A sum or an xor of what are sure to be numbers needs no list. */
static void emit_total(Emitter *emitter, const Node *items, Opcode merge, int to) {
    const Node *item = items->children.items[0];
    emitter_put(emitter, OP_MOVE, to, emitter_constant(emitter, value_integer(0)), 0, 0);
    OpenClauses open = {.collector = NO_COLLECTOR};
    clauses_open(emitter, &items->clauses, &open);
    int value = emit_value(emitter, item);
    emitter_at(emitter, item);
    emitter_put(emitter, merge, to, to, value, 0);
    emitter_vouch(emitter, item, item);
    clauses_close(emitter, &open);
}

static void emit_count(Emitter *emitter, const Node *items, int to) {
    emitter_put(emitter, OP_MOVE, to, emitter_constant(emitter, value_integer(0)), 0, 0);
    OpenClauses open = {.collector = NO_COLLECTOR};
    clauses_open(emitter, &items->clauses, &open);
    emit_branch(emitter, items->children.items[0], false, clauses_skip(&open));
    emitter_put(emitter, OP_ADD, to, to, emitter_constant(emitter, value_integer(1)), 0);
    clauses_close(emitter, &open);
}

/* `any` stops at the first true item, and `all` at the first false one. */
static void emit_search(Emitter *emitter, const Node *items, bool sought, int to) {
    Label found = {0};
    emitter_put(emitter, OP_MOVE, to, emitter_constant(emitter, value_truth(sought)), 0, 0);
    OpenClauses open = {.collector = NO_COLLECTOR};
    clauses_open(emitter, &items->clauses, &open);
    emit_branch(emitter, items->children.items[0], sought, &found);
    clauses_close(emitter, &open);
    emitter_put(emitter, OP_MOVE, to, emitter_constant(emitter, value_truth(!sought)), 0, 0);
    emitter_place(emitter, &found);
}

bool emit_reduction(Emitter *emitter, const Node *call, int to) {
    static const struct {
        const char *name;
        Opcode merge;
    } folds[] = {{"sum", OP_ADD}, {"xor", OP_BIT_XOR}, {"min", OP_MIN}, {"max", OP_MAX}};
    const Node *items = call->children.items[0];
    if (call->children.count != 1 || items->type != NODE_COMPREHENSION || items->is_set) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(folds); i++) {
        if (is_builtin(call, folds[i].name)) {
            if (folds[i].merge < OP_MIN && ir_is_number(items->children.items[0])) {
                emit_total(emitter, items, folds[i].merge, to);
            } else {
                emit_fold(emitter, call, folds[i].merge, to);
            }
            return true;
        }
    }
    if (is_builtin(call, "count") && call->hint == NULL) {
        emit_count(emitter, items, to);
    } else if (is_builtin(call, "any") || is_builtin(call, "all")) {
        emit_search(emitter, items, is_builtin(call, "any"), to);
    } else {
        return false;
    }
    return true;
}
