/* One strongly connected region of a graph, for analyses that work backwards from its exits. */
#ifndef GRUNDY_SOLVE_LOOPY_REGION_H
#define GRUNDY_SOLVE_LOOPY_REGION_H

#include "runtime/base/graph.h"

/* A region with its inner edges reversed. Its members are numbered from 0. */
typedef struct {
    const Graph *graph;
    const NodeId *members;
    uint32_t start, count;
} Region;

/* Valid until the next call. */
Region graph_region(Graph *graph, size_t index);

/* The number of a closed node within the region; `count` or more if it lies outside. */
static inline uint32_t region_member(const Region *region, NodeId node) {
    return region->graph->vertices.items[node].place - region->start;
}

/* The region_member at the end of each edge of the first member, then of the second, and so on. */
static inline const uint32_t *region_ends(const Region *region) {
    return region->graph->region_ends.items;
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
