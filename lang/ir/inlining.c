/* Copies a tree. A call of a small def becomes a `where` that binds the def's parameters, and a
 * position gets its own copy of a small guard. */
#include "lang/ir/pass.h"

enum { MOST_INLINED_NODES = 48, MOST_INLINE_DEPTH = 3 };

static bool is_one_too_many(void *room, const Node *node __attribute__((unused))) {
    return --*(int *)room < 0;
}

static bool is_small(const Node *body, int depth) {
    int room = MOST_INLINED_NODES;
    return depth < MOST_INLINE_DEPTH && !walk_any(body, is_one_too_many, &room);
}

/* In a guard, an illegal position is an error and cancels nothing, so such a guard stays a call. */
static bool may_build(void *data __attribute__((unused)), const Node *node) {
    return node->type == NODE_POSITION ||
           (node->type == NODE_GLOBAL && !node->definition->is_param);
}

static void call_to_where(Pool *pool, Node *call, Node *body) {
    for (size_t i = 0; i < call->children.count; i++) {
        Clause clause = {CLAUSE_WHERE, call->span, BIND_NAME, .value = call->children.items[i]};
        clause.names = (Locals){.items = &call->definition->parameters.items[i], .count = 1};
        VEC_PUSH(pool, &call->clauses, clause);
    }
    call->type = NODE_WHERE;
    call->children.items[0] = body;
    call->children.count = 1;
}

/* `depth` counts the inlined calls around the node. */
static Node *copy(Pool *pool, const Node *original, int depth) {
    context_spend(pool_context(pool), 1);
    Node *node = pool_copy(pool, original, 1, sizeof *node);
    /* The original may be a piece of IR itself, whose marks do not hold out of its place. */
    node->guard = NULL;
    node->invariant_of = NULL;
    node->clauses = (Clauses){0};
    for (size_t i = 0; i < original->clauses.count; i++) {
        Clause clause = original->clauses.items[i];
        clause.invariant_count = 0;
        clause.value = copy(pool, clause.value, depth);
        VEC_PUSH(pool, &node->clauses, clause);
    }
    node->children = (Nodes){0};
    for (size_t i = 0; i < original->children.count; i++) {
        Node *child = copy(pool, original->children.items[i], depth);
        VEC_PUSH(pool, &node->children, child);
    }
    if (node->type == NODE_GLOBAL && node->children.count > 0 && !node->definition->is_recursive &&
        is_small(node->definition->body, depth)) {
        call_to_where(pool, node, copy(pool, node->definition->body, depth + 1));
    }
    const Node *guard = node->type == NODE_POSITION ? node->kind->guard : NULL;
    if (guard != NULL && is_small(guard, depth) && !walk_any(guard, may_build, NULL)) {
        node->guard = copy(pool, guard, depth);
    }
    return node;
}

Node *inline_calls(Pool *pool, const Node *node) {
    return copy(pool, node, 0);
}
