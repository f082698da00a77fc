#include "runtime/solve/loopy/region.h"

#include <string.h>

#include "runtime/base/sort.h"

/* Lists the member at the end of each edge, so that no later pass need visit the vertices. */
static void list_ends(Graph *graph, const Region *region) {
    NodeList members = {region->members, region->count};
    NodeIds *ends = &graph->region_ends;
    ends->count = 0;
    for (uint32_t from = 0; from < region->count; from++) {
        graph_look_ahead(graph, members, from);
        NodeList edges = graph_edges(graph, region->members[from]);
        context_spend(pool_context(graph->pool), 1 + (int64_t)edges.count / 2);
        VEC_RESERVE(graph->pool, ends, edges.count + 1);
        for (size_t i = 0; i < edges.count; i++) {
            ends->items[ends->count++] = region_member(region, edges.items[i]);
        }
    }
}

static void file_sources(Graph *graph, const Region *region) {
    const NodeId *to = graph->region_ends.items;
    for (uint32_t from = 0; from < region->count; from++) {
        size_t count = graph_edges(graph, region->members[from]).count;
        context_spend(pool_context(graph->pool), 1 + (int64_t)count / 2);
        for (const NodeId *end = to + count; to < end; to++) {
            if (*to < region->count) {
                graph->sources.items[--graph->source_starts.items[*to]] = from;
            }
        }
    }
}

Region graph_region(Graph *graph, size_t index) {
    uint32_t start = index == 0 ? 0 : graph->ends.items[index - 1];
    Region region = {graph, graph->order.items + start, start, graph->ends.items[index] - start};
    list_ends(graph, &region);
    VEC_RESERVE(graph->pool, &graph->source_starts, region.count + 1);
    size_t *starts = graph->source_starts.items;
    memset(starts, 0, (region.count + 1) * sizeof *starts);
    for (size_t i = 0; i < graph->region_ends.count; i++) {
        HEED_LIMITS(pool_context(graph->pool), i);
        if (graph->region_ends.items[i] < region.count) {
            starts[graph->region_ends.items[i]]++;
        }
    }
    for (uint32_t i = 0; i < region.count; i++) {
        starts[i + 1] += starts[i];
    }
    VEC_RESERVE(graph->pool, &graph->sources, starts[region.count]);
    if (starts[region.count] > 0) {
        file_sources(graph, &region);
    }
    return region;
}

static int compare_exits(const void *left, const void *right) {
    uint32_t a = ((const Exit *)left)->key;
    uint32_t b = ((const Exit *)right)->key;
    return (a > b) - (a < b);
}

void exits_sort(Context *context, Exits *exits) {
    sort_items(context, exits->items, exits->count, sizeof *exits->items, compare_exits);
}
