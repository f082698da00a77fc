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
 * slowest. The edges are as region_ends has them. */
static void begin_member(Retrograde *analysis, const Region *region, uint32_t member,
                         NodeList edges) {
    uint32_t inner = 0;
    uint32_t quickest = ENDLESS;
    uint32_t slowest = 0;
    for (size_t i = 0; i < edges.count; i++) {
        if (edges.items[i] < region->count) {
            inner++;
            continue;
        }
        uint32_t moves = analysis->remoteness.items[(uint32_t)(region->start + edges.items[i])];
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
        VEC_PUSH(analysis->graph->pool, &analysis->exits, (Exit){outer, member});
    }
}

/* Asks for the memory that later turns will need, in three stages, each of which needs the last. */
static inline __attribute__((always_inline)) void look_ahead(const Retrograde *analysis,
                                                             const Region *region, size_t turn) {
    const size_t stage = GRAPH_FORESIGHT;
    if (turn + 3 * stage >= analysis->settled.count) {
        return;
    }
    const uint32_t *members = analysis->settled.items + turn;
    __builtin_prefetch(&region->graph->source_starts.items[members[3 * stage]]);
    __builtin_prefetch(region_sources(region, members[2 * stage]).items);
    __builtin_prefetch(&analysis->remoteness.items[region->start + members[stage]]);
    NodeList sources = region_sources(region, members[stage]);
    for (size_t i = 0; i < sources.count; i++) {
        __builtin_prefetch(&analysis->remoteness.items[region->start + sources.items[i]]);
        __builtin_prefetch(&analysis->unrefuted.items[sources.items[i]]);
    }
}

static void analyse(Retrograde *analysis, const Region *region) {
    Pool *pool = analysis->graph->pool;
    analysis->settled.count = analysis->exits.count = 0;
    VEC_RESERVE(pool, &analysis->remoteness, region->count);
    VEC_RESERVE(pool, &analysis->unrefuted, region->count);
    VEC_RESERVE(pool, &analysis->settled, region->count);
    NodeList edges = {region_ends(region), 0};
    for (uint32_t member = 0; member < region->count; member++, edges.items += edges.count) {
        edges.count = graph_edges(analysis->graph, region->members[member]).count;
        begin_member(analysis, region, member, edges);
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
        look_ahead(analysis, region, next);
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
