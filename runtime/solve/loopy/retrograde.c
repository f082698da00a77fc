/* Options are heard of in order of remoteness. So the first lost one gives the quickest win, and
 * the last won one the slowest loss. */
#include "runtime/solve/loopy/retrograde.h"

#include "runtime/solve/convention.h"

static void settle(Retrograde *analysis, const Region *region, uint32_t member, uint32_t moves) {
    analysis->remoteness.items[region->start + member] = moves;
    analysis->settled.items[analysis->settled.count++] = member;
}

static void hear_of_option(Retrograde *analysis, const Region *region, uint32_t member,
                           uint32_t moves) {
    if (analysis->remoteness.items[region->start + member] == ENDLESS &&
        (remoteness_is_lost(moves, analysis->is_misere) ||
         --analysis->unrefuted.items[member] == 0)) {
        settle(analysis, region, member, moves + 1);
    }
}

/* Of the options outside the region only one matters: the quickest lost one, else a draw, else the
 * slowest. */
static void begin_member(Retrograde *analysis, const Region *region, uint32_t member) {
    const Graph *graph = analysis->graph;
    NodeList edges = graph_edges(graph, region->members[member]);
    uint32_t inner = 0;
    uint32_t quickest = ENDLESS;
    uint32_t slowest = 0;
    for (size_t i = 0; i < edges.count; i++) {
        if (region_member(region, edges.items[i]) < region->count) {
            inner++;
            continue;
        }
        uint32_t moves = analysis->remoteness.items[graph->vertices.items[edges.items[i]].place];
        if (moves < quickest && remoteness_is_lost(moves, analysis->is_misere)) {
            quickest = moves;
        }
        slowest = moves > slowest ? moves : slowest;
    }
    uint32_t outer = quickest != ENDLESS ? quickest : slowest;
    analysis->unrefuted.items[member] = inner + (inner < edges.count);
    analysis->remoteness.items[region->start + member] = ENDLESS;
    if (edges.count == 0) {
        settle(analysis, region, member, 0);
    } else if (inner < edges.count && outer != ENDLESS) {
        VEC_PUSH(graph->pool, &analysis->exits, (Exit){outer, member});
    }
}

static void analyse(Retrograde *analysis, const Region *region) {
    Pool *pool = analysis->graph->pool;
    analysis->settled.count = analysis->exits.count = 0;
    VEC_RESERVE(pool, &analysis->remoteness, region->count);
    VEC_RESERVE(pool, &analysis->unrefuted, region->count);
    VEC_RESERVE(pool, &analysis->settled, region->count);
    for (uint32_t member = 0; member < region->count; member++) {
        begin_member(analysis, region, member);
    }
    exits_sort(pool_context(pool), &analysis->exits);
    const uint32_t *remoteness = analysis->remoteness.items + region->start;
    const NodeIds *settled = &analysis->settled;
    const Exits *exits = &analysis->exits;
    for (size_t next = 0, heard = 0; next < settled->count || heard < exits->count;) {
        uint32_t moves = next < settled->count ? remoteness[settled->items[next]] : ENDLESS;
        if (heard < exits->count && exits->items[heard].key <= moves) {
            hear_of_option(analysis, region, exits->items[heard].member, exits->items[heard].key);
            heard++;
            continue;
        }
        NodeList sources = region_sources(region, settled->items[next++]);
        context_spend(pool_context(pool), 1 + (int64_t)sources.count / 2);
        for (size_t i = 0; i < sources.count; i++) {
            hear_of_option(analysis, region, sources.items[i], moves);
        }
    }
    analysis->remoteness.count += region->count;
}

uint32_t retrograde_remoteness(Retrograde *analysis, NodeId node) {
    Graph *graph = analysis->graph;
    graph_explore(graph, node);
    uint32_t place = graph->vertices.items[node].place;
    for (; analysis->remoteness.count <= place; analysis->regions_done++) {
        Region region = graph_region(graph, analysis->regions_done);
        analyse(analysis, &region);
    }
    return analysis->remoteness.items[place];
}
