/* Tarjan's search for strongly connected regions, with its own stack. */
#include "runtime/base/graph.h"

enum { WORK_PER_NODE = 10, MOST_NODES = INT32_MAX };

NodeId graph_add_node(Graph *graph) {
    if (graph->vertices.count == MOST_NODES) {
        fail_limit(pool_context(graph->pool), "ask about a smaller position",
                   "more than %d positions can be reached", MOST_NODES);
    }
    VEC_PUSH(graph->pool, &graph->vertices, (Vertex){0});
    return (NodeId)graph->vertices.count - 1;
}

static void open_node(Graph *graph, NodeId node) {
    Context *context = pool_context(graph->pool);
    size_t first = graph->targets.count;
    VEC_RESERVE(graph->pool, &graph->targets, 1);
    graph->list_edges(graph->data, node, &graph->targets);
    size_t count = graph->targets.count - first;
    if (count > MOST_NODES) {
        fail_limit(context, "ask about a smaller position", "a position has too many moves");
    }
    for (size_t i = first; i < first + count; i++) {
        __builtin_prefetch(&graph->vertices.items[graph->targets.items[i]]);
    }
    context_spend(context, WORK_PER_NODE + (int64_t)count);
    uint32_t place = (uint32_t)graph->stack.count;
    VEC_PUSH(graph->pool, &graph->stack, node);
    VEC_PUSH(graph->pool, &graph->path, (GraphStep){node, 0, place});
    graph->vertices.items[node] = (Vertex){first, VERTEX_OPEN, (uint32_t)count, place};
    if (graph->unit != NULL) {
        context->progress = (Progress){graph->unit, (int64_t)graph->vertices.count, 0};
    }
}

static void close_region(Graph *graph, uint32_t bottom) {
    NodeList members = {graph->stack.items + bottom, graph->stack.count - bottom};
    if (graph->inspect != NULL) {
        graph->inspect(graph->data, members);
    }
    VEC_RESERVE(graph->pool, &graph->order, members.count);
    VEC_PUSH(graph->pool, &graph->ends, (uint32_t)(graph->order.count + members.count));
    for (size_t i = 0; i < members.count; i++) {
        Vertex *vertex = &graph->vertices.items[members.items[i]];
        vertex->status = VERTEX_CLOSED;
        vertex->place = (uint32_t)graph->order.count;
        graph->order.items[graph->order.count++] = members.items[i];
    }
    graph->stack.count = bottom;
}

/* On the way back up a long path, what a step had fetched has left the cache. */
static inline __attribute__((always_inline)) void look_ahead_of(const Graph *graph,
                                                                const GraphStep *step) {
    NodeList edges = graph_edges(graph, step->node);
    for (size_t i = step->next_edge; i < edges.count && i < step->next_edge + GRAPH_FORESIGHT;
         i++) {
        __builtin_prefetch(&graph->vertices.items[edges.items[i]]);
    }
}

/* An edge to a new node is looked at again on the way back, when that node is open or closed. */
static void advance(Graph *graph) {
    GraphStep *step = &graph->path.items[graph->path.count - 1];
    NodeList edges = graph_edges(graph, step->node);
    for (; step->next_edge < edges.count; step->next_edge++) {
        const Vertex *target = &graph->vertices.items[edges.items[step->next_edge]];
        if (target->status == VERTEX_NEW) {
            open_node(graph, edges.items[step->next_edge]);
            return;
        }
        if (target->status == VERTEX_OPEN && target->place < step->lowest) {
            step->lowest = target->place;
        }
    }
    graph->path.count--;
    if (graph->path.count > GRAPH_FORESIGHT) {
        look_ahead_of(graph, step - GRAPH_FORESIGHT);
    }
    if (step->lowest == graph->vertices.items[step->node].place) {
        close_region(graph, step->lowest);
    } else if (step->lowest < step[-1].lowest) {
        step[-1].lowest = step->lowest;
    }
}

void graph_explore(Graph *graph, NodeId root) {
    while (graph->stack.count > 0) { /* left by a failure */
        graph->vertices.items[graph->stack.items[--graph->stack.count]].status = VERTEX_NEW;
    }
    graph->path.count = 0;
    if (graph->vertices.items[root].status == VERTEX_NEW) {
        open_node(graph, root);
    }
    for (size_t turn = 0; graph->path.count > 0; turn++) {
        HEED_LIMITS(pool_context(graph->pool), turn);
        advance(graph);
    }
}
