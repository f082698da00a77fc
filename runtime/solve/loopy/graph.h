/* A directed graph that is discovered as questions reach it. It is cut into strongly connected
 * regions, each after all those that it leads to, so that an analysis can take one region at a time
 * and never return to it. A table that asks about every vertex thus costs one pass. */
#ifndef GRUNDY_LOOPY_GRAPH_H
#define GRUNDY_LOOPY_GRAPH_H

#include "runtime/base/pool.h"

typedef uint32_t Node;
typedef VEC(Node) Nodes;

typedef struct {
    const Node *items;
    size_t count;
} NodeList;

typedef struct {
    size_t first; /* of its edges, in `targets` */
    uint32_t count;
    uint32_t place; /* in `stack` while it is open, and in `order` once it is closed */
    enum { VERTEX_NEW, VERTEX_OPEN, VERTEX_CLOSED } status;
} Vertex;

typedef struct {
    Node node;
    uint32_t next_edge;
    uint32_t lowest; /* the least place on the stack that it is known to reach */
} Descent;

typedef struct {
    Pool *pool;
    /* Appends the ends of a node's edges; it may add nodes. */
    void (*list_edges)(void *data, Node node, Nodes *targets);
    /* If not NULL, is shown each region just before it is closed, and may refuse it by failing. */
    void (*inspect)(void *data, NodeList members);
    void *data;
    VEC(Vertex) vertices;
    Nodes targets;
    Nodes order;        /* the closed nodes, region by region */
    VEC(uint32_t) ends; /* of each region, in `order` */
    Nodes stack;
    VEC(Descent) path;
    VEC(size_t) source_starts; /* these two are for the latest Region */
    Nodes sources;
} Graph;

Node graph_add_node(Graph *graph);

/* Closes everything that the node reaches. After a failure the closed regions are intact. */
void graph_explore(Graph *graph, Node root);

/* Valid until more is explored. */
static inline NodeList graph_edges(const Graph *graph, Node node) {
    const Vertex *vertex = &graph->vertices.items[node];
    return (NodeList){graph->targets.items + vertex->first, vertex->count};
}

/* A region with its inner edges reversed. Its members are numbered from 0. */
typedef struct {
    const Graph *graph;
    const Node *members;
    uint32_t start, count;
} Region;

/* Valid until the next call. */
Region graph_region(Graph *graph, size_t index);

/* The number of a closed node within the region; `count` or more if it lies outside. */
static inline uint32_t region_member(const Region *region, Node node) {
    return region->graph->vertices.items[node].place - region->start;
}

/* The members that have an edge to this one, once for each edge. */
static inline NodeList region_sources(const Region *region, uint32_t member) {
    const size_t *starts = region->graph->source_starts.items;
    return (NodeList){region->graph->sources.items + starts[member],
                      starts[member + 1] - starts[member]};
}

/* What an edge out of a region tells one of its members. They are taken in order of `key`. */
typedef struct {
    uint32_t key, member;
} Exit;

typedef VEC(Exit) Exits;

void exits_sort(Context *context, Exits *exits);

#endif
