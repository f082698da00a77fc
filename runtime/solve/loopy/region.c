#include "runtime/solve/loopy/region.h"

#include <string.h>

#include "runtime/base/sort.h"

/* Counts each inner edge at its end or, given room for the sources, files it there. */
static void reverse_edges(const Region *region, size_t *starts, NodeId *sources) {
    for (uint32_t from = 0; from < region->count; from++) {
        NodeList edges = graph_edges(region->graph, region->members[from]);
        context_spend(pool_context(region->graph->pool), 1 + (int64_t)edges.count / 2);
        for (size_t i = 0; i < edges.count; i++) {
            uint32_t to = region_member(region, edges.items[i]);
            if (to < region->count && sources == NULL) {
                starts[to]++;
            } else if (to < region->count) {
                sources[--starts[to]] = from;
            }
        }
    }
}

Region graph_region(Graph *graph, size_t index) {
    uint32_t start = index == 0 ? 0 : graph->ends.items[index - 1];
    Region region = {graph, graph->order.items + start, start, graph->ends.items[index] - start};
    VEC_RESERVE(graph->pool, &graph->source_starts, region.count + 1);
    size_t *starts = graph->source_starts.items;
    memset(starts, 0, (region.count + 1) * sizeof *starts);
    reverse_edges(&region, starts, NULL);
    for (uint32_t i = 0; i < region.count; i++) {
        starts[i + 1] += starts[i];
    }
    VEC_RESERVE(graph->pool, &graph->sources, starts[region.count]);
    if (starts[region.count] > 0) {
        reverse_edges(&region, starts, graph->sources.items);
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
