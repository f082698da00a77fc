#include "lang/backend/bytecode/invariants.h"

#include "lang/backend/bytecode/expressions.h"

typedef struct {
    const Emitter *emitter;
    int depth; /* of the innermost loop whose names it reads */
    int operations;
} Reads;

static bool note_read(void *data, const Node *node) {
    Reads *reads = data;
    const Binding *binding =
        node->type == NODE_LOCAL ? emitter_find(reads->emitter, node->local) : NULL;
    reads->depth =
        binding && binding->loop_depth > reads->depth ? binding->loop_depth : reads->depth;
    bool is_call = node->type == NODE_GLOBAL || node->type == NODE_BUILTIN;
    reads->operations += node->children.count == 0             ? 0
                         : is_call && !is_builtin(node, "len") ? 2
                                                               : 1;
    return reads->depth == reads->emitter->loop->depth;
}

LoopCache *invariant_cache(const Emitter *emitter, const Node *node) {
    Reads reads = {emitter, 0, 0};
    if (emitter->loop == NULL || emitter->caches_nothing ||
        (node->static_type != TYPE_INTEGER && node->static_type != TYPE_TRUTH) ||
        walk_any(node, note_read, &reads) || reads.operations < 2) {
        return NULL;
    }
    LoopCache *best = NULL;
    for (LoopCache *loop = emitter->loop; loop != NULL && loop->depth > reads.depth;
         loop = loop->outer) {
        best = loop->used < INVARIANTS_PER_LOOP ? loop : best;
    }
    return best;
}

/* Its own parts need no caching, and a cancelled move must not leave half a result behind. */
int emit_invariant(Emitter *emitter, const Node *node, LoopCache *cache) {
    int home = cache->first_register + cache->used++;
    Label known = {0};
    emitter_jump(emitter, OP_JUMP_KNOWN, home, 0, 0, &known);
    Frontier frontier = emitter_frontier(emitter);
    int result = emitter_reserve(emitter, 1);
    bool caches_nothing = emitter->caches_nothing;
    emitter->caches_nothing = true;
    emit_node(emitter, node, result);
    emitter->caches_nothing = caches_nothing;
    emitter_put(emitter, OP_MOVE, home, result, 0, 0);
    emitter_retreat(emitter, frontier);
    emitter_place(emitter, &known);
    return home;
}
