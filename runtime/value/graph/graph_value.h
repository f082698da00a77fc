/* A graph as a value. It is directed or not, and may have loops, but no two edges with the same
 * ends. Each vertex has a name and carries a number, its weight. The names are all numbers or all
 * texts, so that rules can compare any two.
 *
 * In C a vertex is its place in the order of the names. The words are a header, then the arrays of
 * a GraphView in order, without those that would say nothing. */
#ifndef GRUNDY_VALUE_GRAPH_GRAPH_VALUE_H
#define GRUNDY_VALUE_GRAPH_GRAPH_VALUE_H

#include "runtime/value/figure.h"

/* A figure, read as a graph. */
typedef struct {
    int64_t order; /* the number of vertices */
    bool is_directed;
    /* The arcs from v lead to targets[first[v]] up to targets[first[v + 1] - 1], which increase. An
     * undirected edge is an arc each way, and a loop is one arc. */
    const int64_t *first, *targets;
    const int64_t *weights; /* NULL if all are 0 */
    const int64_t *names;   /* NULL for 0, 1, 2...; for texts, where each ends in `letters` */
    const int64_t *letters; /* NULL if the names are numbers */
} GraphView;

enum { GRAPH_DIRECTED = 1, GRAPH_WEIGHTED = 2, GRAPH_NAMED = 4, GRAPH_LETTERED = 8 };
enum { GRAPH_FLAG_BITS = 4 };
enum { NO_VERTEX = -1 };

extern const FigureSort graph_sort;

static inline GraphView graph_of(const Figure *figure) {
    const int64_t *words = (const int64_t *)figure->words;
    int64_t order = words[0] >> GRAPH_FLAG_BITS;
    GraphView graph = {.order = order,
                       .is_directed = words[0] & GRAPH_DIRECTED,
                       .first = words + 1,
                       .targets = words + order + 2};
    const int64_t *rest = graph.targets + graph.first[order];
    if (words[0] & GRAPH_WEIGHTED) {
        graph.weights = rest;
        rest += order;
    }
    if (words[0] & GRAPH_NAMED) {
        graph.names = rest;
        graph.letters = words[0] & GRAPH_LETTERED ? rest + order : NULL;
    }
    return graph;
}

static inline int64_t graph_weight(const GraphView *graph, int64_t vertex) {
    return graph->weights ? graph->weights[vertex] : 0;
}

/* Where the name of a vertex, which is a text, starts in `letters`. */
static inline int64_t graph_text_start(const GraphView *graph, int64_t vertex) {
    return vertex == 0 ? 0 : graph->names[vertex - 1];
}

/* Whether the arc is the one that stands for its edge in a list of the edges. */
static inline bool graph_arc_is_edge(const GraphView *graph, int64_t from, int64_t to) {
    return graph->is_directed || from <= to;
}

/* The place of the arc in `targets`, or -1. */
int64_t graph_find_arc(const GraphView *graph, int64_t from, int64_t to);

/* A number, or a text in the arena. */
Value graph_name(Arena *arena, const GraphView *graph, int64_t vertex);
/* NO_VERTEX if none has that name, which may be any value. */
int64_t graph_find(const GraphView *graph, Value name);

/* The graph that the view shows; its arrays may lie anywhere. */
Value graph_pack(Arena *arena, const GraphView *graph);

/* build.c */

/* What a graph is made from. An edge or a vertex may be given more than once. */
typedef struct {
    bool is_directed;
    const Value *ends; /* two names for each edge */
    int64_t edge_count;
    const Value *vertices; /* need hold only those that are on no edge, or have a weight */
    int64_t vertex_count;
    const int64_t *weights; /* of `vertices`, or NULL */
} GraphParts;

/* Every name must be a number, or a list of the codes of characters. Beside such texts, a number
 * stands for its digits. */
Value graph_build(Arena *arena, GraphParts parts);
/* Faster, with the vertices 0 to order - 1; `ends` has two of them for each edge. */
Value graph_from_pairs(Arena *arena, int64_t order, const int64_t *ends, int64_t edge_count,
                       bool is_directed);
/* The same graph with every arc turned round. */
GraphView graph_reversed(Arena *arena, const GraphView *graph);

/* changes.c: names and weights are kept. */

Value graph_delete(Arena *arena, const GraphView *graph, const int64_t *vertices, int64_t count);
/* `arcs` are places in `targets`, and must include both arcs of an undirected edge. */
Value graph_cut(Arena *arena, const GraphView *graph, const int64_t *arcs, int64_t count);
/* Merges `gone`, which is another vertex, into `kept`, which then carries `weight`. */
Value graph_contract(Arena *arena, const GraphView *graph, int64_t kept, int64_t gone,
                     int64_t weight);
Value graph_with_weight(Arena *arena, const GraphView *graph, int64_t vertex, int64_t weight);
/* A list of the connected pieces, whatever the directions, in the order of their first vertices. */
Value graph_pieces(Arena *arena, Value whole);

/* print.c */

void graph_print(Text *text, const Figure *figure, bool is_brief, bool is_field);

/* twin.c */

void graph_make_canonical(Arena *arena, Value *graphs, size_t count, Likeness likeness);

#endif
