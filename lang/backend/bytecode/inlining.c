#include "lang/backend/bytecode/inlining.h"

#include "lang/backend/bytecode/expressions.h"

enum { MOST_INLINED_NODES = 48, MOST_INLINE_DEPTH = 3 };

static bool is_one_too_many(void *room, const Node *node __attribute__((unused))) {
    return --*(int *)room < 0;
}

bool can_inline(const Emitter *emitter, const Node *body) {
    int room = MOST_INLINED_NODES;
    return emitter->inline_depth < MOST_INLINE_DEPTH && !walk_any(body, is_one_too_many, &room);
}

const Node *emit_inline_begin(Emitter *emitter, const Node *call) {
    const Definition *callee = call->definition;
    size_t count = call->children.count;
    if (call->type != NODE_GLOBAL || count == 0 || callee->is_recursive ||
        !can_inline(emitter, callee->body)) {
        return NULL;
    }
    int *homes = POOL_ARRAY(emitter->pool, int, count);
    for (size_t i = 0; i < count; i++) {
        homes[i] = emit_value(emitter, call->children.items[i]);
    }
    for (size_t i = 0; i < count; i++) {
        emitter_bind(emitter, callee->parameters.items[i], homes[i]);
    }
    pool_release(emitter->pool, homes);
    emitter->inline_depth++;
    return callee->body;
}
