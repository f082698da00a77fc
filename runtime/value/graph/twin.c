/* The graph that stands for all those that are isomorphic to it. Whatever order is found for the
 * vertices, the twin is the same graph renumbered, so a poor one costs only time. */
#include "runtime/value/graph/labelling.h"

/* Whether singling out one vertex of the cell would tell no others apart. Then any two of them can
 * change places. */
static bool is_interchangeable(Partition *partition, int64_t cell) {
    int64_t vertex = partition->row[cell];
    for (int i = 0; i <= partition->ways->is_directed; i++) {
        const GraphView *way = &partition->ways[i];
        const int64_t *first = way->targets + way->first[vertex];
        const int64_t *end = way->targets + way->first[vertex + 1];
        for (const int64_t *to = first; to < end; to++) {
            partition->keyed[partition->cell[*to]] += *to != vertex;
        }
        bool is_whole = true;
        for (const int64_t *to = first; to < end; to++) {
            int64_t other = partition->cell[*to];
            int64_t met = partition->keyed[other];
            is_whole &= met == 0 || met == partition->end[other] - other - (other == cell);
            partition->keyed[other] = 0;
        }
        if (!is_whole) {
            return false;
        }
    }
    return true;
}

/* Whether it is sure not to matter how ties are broken. With only pairs left, to swap every pair at
 * once is a symmetry. */
static bool are_ties_harmless(Partition *partition) {
    for (int64_t cell = 0; cell < partition->order; cell = partition->end[cell]) {
        if (partition->end[cell] - cell > 2 && !is_interchangeable(partition, cell)) {
            return false;
        }
    }
    return true;
}

/* Breaking them at will is still canonical for trees, grids and most other graphs. */
static void break_ties(Partition *partition) {
    for (int64_t cell = 0; partition->cell_count < partition->order; cell++) {
        while (partition->end[cell] - cell > 1) {
            partition_single_out(partition, cell);
        }
    }
}

/* Going through the arcs by their new ends leaves each row in order. */
static Value renumber(Arena *arena, const Partition *partition) {
    const GraphView *graph = partition->ways;
    const GraphView *reversed = &partition->ways[graph->is_directed];
    int64_t *first = ARENA_ARRAY(arena, int64_t, graph->order + 1);
    int64_t *targets = ARENA_ARRAY(arena, int64_t, graph->first[graph->order]);
    int64_t *weights = graph->weights ? ARENA_ARRAY(arena, int64_t, graph->order) : NULL;
    int64_t *next = ARENA_ARRAY(arena, int64_t, graph->order); /* by the old numbers */
    first[0] = 0;
    for (int64_t i = 0; i < graph->order; i++) {
        int64_t v = partition->row[i];
        next[v] = first[i];
        first[i + 1] = first[i] + graph->first[v + 1] - graph->first[v];
        if (weights != NULL) {
            weights[i] = graph->weights[v];
        }
    }
    for (int64_t i = 0; i < graph->order; i++) {
        const int64_t *row = reversed->first + partition->row[i];
        const int64_t *end = reversed->targets + row[1];
        for (const int64_t *from = reversed->targets + row[0]; from < end; from++) {
            targets[next[*from]++] = i;
        }
    }
    return graph_pack(
        arena, &(GraphView){graph->order, graph->is_directed, first, targets, .weights = weights});
}

/* Whether every renumbering gives the same graph, as with most of the scraps that moves leave. */
static bool is_complete(const GraphView *graph) {
    if (graph->weights != NULL || graph->first[graph->order] != graph->order * (graph->order - 1)) {
        return false;
    }
    for (int64_t v = 0; v < graph->order; v++) {
        if (graph_find_arc(graph, v, v) >= 0) {
            return false;
        }
    }
    return true;
}

/* Several graphs are left as they are, since the rules may match their vertices by name. */
void graph_make_canonical(Arena *arena, Value *graphs, size_t count, Likeness likeness) {
    GraphView ways[2];
    ways[0] = graph_of(graphs->figure);
    if (count > 1 || likeness != LIKENESS_FULL) {
        return;
    }
    if (is_complete(ways)) {
        ways->names = ways->letters = NULL;
        *graphs = graph_pack(arena, ways);
        return;
    }
    if (ways->is_directed) {
        ways[1] = graph_reversed(arena, ways);
    }
    Partition partition = partition_new(arena, ways);
    if (are_ties_harmless(&partition) || !labelling_by_nauty(&partition)) {
        break_ties(&partition);
    }
    *graphs = renumber(arena, &partition);
}
