/* A directed graph that is discovered as questions reach it. It is cut into strongly connected
 * regions, each after all those that it leads to, so that an analysis can take one region at a time
 * and never return to it. A table that asks about every vertex thus costs one pass. */
#ifndef GRUNDY_BASE_GRAPH_H
#define GRUNDY_BASE_GRAPH_H

#include "runtime/base/pool.h"

typedef uint32_t NodeId;
typedef VEC(NodeId) NodeIds;

typedef struct {
    const NodeId *items;
    size_t count;
} NodeList;

enum { VERTEX_NEW, VERTEX_OPEN, VERTEX_CLOSED };

typedef struct {
    uint64_t first : 62; /* of its edges, in `targets` */
    uint64_t status : 2;
    uint32_t count;
    uint32_t place; /* in `stack` while it is open, and in `order` once it is closed */
} Vertex;

typedef struct {
    NodeId node;
    uint32_t next_edge;
    uint32_t lowest; /* the least place on the stack that it is known to reach */
} GraphStep;

typedef struct {
    Pool *pool;
    /* Appends the ends of a node's edges; it may add nodes. */
    void (*list_edges)(void *data, NodeId node, NodeIds *targets);
    /* If not NULL, is shown each region just before it is closed, and may refuse it by failing. */
    void (*inspect)(void *data, NodeList members);
    void *data;
    const char *unit; /* what progress calls the nodes; NULL to show none */
    VEC(Vertex) vertices;
    NodeIds targets;
    NodeIds order;      /* the closed nodes, region by region */
    VEC(uint32_t) ends; /* of each region, in `order` */
    NodeIds stack;
    VEC(GraphStep) path;
    NodeIds region_ends; /* these three are room for a region's edges, and the same reversed */
    VEC(size_t) source_starts;
    NodeIds sources;
} Graph;

NodeId graph_add_node(Graph *graph);

/* Closes everything that the node reaches. After a failure the closed regions are intact. */
void graph_explore(Graph *graph, NodeId root);

/* Valid until more is explored. */
static inline NodeList graph_edges(const Graph *graph, NodeId node) {
    const Vertex *vertex = &graph->vertices.items[node];
    return (NodeList){graph->targets.items + vertex->first, vertex->count};
}

/* How many turns ahead a loop asks for memory that it will need. */
enum { GRAPH_FORESIGHT = 8 };

/* For a loop over the edges of these nodes, now at `turn`: in a large graph it would otherwise
 * spend most of its time waiting for the vertices at their ends. */
static inline __attribute__((always_inline)) void graph_look_ahead(const Graph *graph,
                                                                   NodeList nodes, size_t turn) {
    if (turn + GRAPH_FORESIGHT < nodes.count) {
        NodeList edges = graph_edges(graph, nodes.items[turn + GRAPH_FORESIGHT]);
        for (size_t i = 0; i < edges.count; i++) {
            __builtin_prefetch(&graph->vertices.items[edges.items[i]]);
        }
    }
}

#endif
