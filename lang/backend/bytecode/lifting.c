#include "lang/backend/bytecode/lifting.h"

#include "lang/backend/bytecode/expressions.h"
#include "lang/backend/bytecode/lists.h"

static bool reads_a_bound_name(void *emitter, const Node *node) {
    return node->type == NODE_LOCAL && emitter_find(emitter, node->local) != NULL;
}

bool is_worth_lifting(Emitter *emitter, const Node *node) {
    return emitter->table != NULL && node != emitter->body && node->children.count > 0 &&
           emitter->bindings != NULL && !list_is_literal(node) &&
           !walk_any(node, reads_a_bound_name, emitter);
}

void emit_lifted(Emitter *emitter, const Node *node, int to) {
    Emitter inner = emitter_begin(emitter->pool, emitter->table, node->span, NULL);
    inner.body = node;
    inner.inline_depth = emitter->inline_depth;
    emitter_put(&inner, OP_RETURN, emit_value(&inner, node), 0, 0, 0);
    inner.function->remembers = true;
    Global lifted = {.span = node->span, .function = emitter_finish(&inner)};
    VEC_PUSH(emitter->pool, &emitter->table->globals, lifted);
    emitter_at(emitter, node);
    emitter_put(emitter, OP_GLOBAL, to, 0, 0, (int)emitter->table->globals.count - 1);
}
