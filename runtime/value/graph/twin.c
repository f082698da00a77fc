/* The graph that stands for all those that are isomorphic to it. */
#include "runtime/value/graph/graph_value.h"

void graph_make_canonical(Arena *arena, Value *graphs, size_t count, Likeness likeness) {
    if (count == 1 && likeness == LIKENESS_FULL) {
        GraphView graph = graph_of(graphs->figure);
        graph.names = NULL;
        *graphs = graph_pack(arena, &graph);
    }
}
