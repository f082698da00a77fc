#include "lang/check/reach.h"

#include "runtime/base/graph.h"

/* A node of the graph is a Definition.index. */
typedef struct {
    Graph graph;
    Definition *const *definitions;
    Definition **order;
} Calls;

static void list_callees(void *data, NodeId node, NodeIds *targets) {
    const Calls *calls = data;
    Definition *definition = calls->definitions[node];
    for (size_t i = 0; i < definition->callees.count; i++) {
        definition->is_recursive |= definition->callees.items[i] == definition;
        VEC_PUSH(calls->graph.pool, targets, (NodeId)definition->callees.items[i]->index);
    }
}

/* A param that solves is an error in itself, and is not blamed on its users as well. */
static const Builtin *reached_solver(Definition *const *members, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (members[i]->solves_by != NULL) {
            return members[i]->solves_by;
        }
        for (size_t j = 0; j < members[i]->callees.count; j++) {
            const Definition *callee = members[i]->callees.items[j];
            if (callee->solves && !callee->is_param) {
                return callee->solves_by;
            }
        }
    }
    return NULL;
}

/* The definitions of a region all call one another. The last to be found is put first. */
static void close_region(void *data, NodeList region) {
    const Calls *calls = data;
    Definition **members = calls->order + calls->graph.order.count;
    for (size_t i = 0; i < region.count; i++) {
        members[i] = calls->definitions[region.items[region.count - 1 - i]];
    }
    const Builtin *solver = reached_solver(members, region.count);
    for (size_t i = 0; i < region.count; i++) {
        members[i]->is_recursive |= region.count > 1;
        members[i]->solves_by = solver;
        members[i]->solves = solver != NULL;
    }
}

Definition **reach_analyse(Pool *pool, const Program *program) {
    size_t count = program->definitions.count;
    Calls calls = {.graph = {pool_new(pool), list_callees, close_region, .data = &calls},
                   .definitions = program->definitions.items,
                   .order = POOL_ARRAY(pool, Definition *, count)};
    for (size_t i = 0; i < count; i++) {
        graph_add_node(&calls.graph);
    }
    for (NodeId node = 0; node < count; node++) {
        graph_explore(&calls.graph, node);
    }
    pool_free(calls.graph.pool);
    return calls.order;
}
