/* The games that play can reach, with their values and moves. Sums that differ only in the order
 * of their parts, or in parts that have no move, are one node. */
#ifndef GRUNDY_ANALYSIS_GRAPH_GAME_GRAPH_H
#define GRUNDY_ANALYSIS_GRAPH_GAME_GRAPH_H

#include "runtime/analysis/drawing/touch.h"

typedef struct {
    uint32_t target;
    uint32_t label; /* for game_graph_label */
    int64_t score;
    const Touch *touch; /* may be NULL */
    bool is_best;       /* it wins, keeps a draw, or reaches the margin */
} GameEdge;

typedef struct {
    Value game;
    int64_t depth; /* the fewest moves from the start */
    bool is_cut;   /* it has moves, but they lie below the depth asked for */
    /* By target, and without the moves that repeat another's target, label and score. */
    GameEdge *edges;
    size_t edge_count;
    Outcome outcome; /* 0 in a scoring game */
    bool has_value;
    Smith value; /* in a scoring game, the margin */
} GameNode;

typedef struct {
    Store *store;
    Gallery *gallery;
    VEC(GameNode) nodes; /* breadth first, from the start */
    size_t edge_count;
    int64_t arrow_count;
    bool is_cut;
    Interner labels;
    Grounds grounds;
} GameGraph;

/* Edges with one target make one arrow. */
enum { ARROWS_PER_NODE = 5 };

typedef struct {
    int64_t depth; /* 0 for all the way down */
    int64_t limit; /* on the nodes, and in proportion on arrows, moves and work; 0 for none */
    bool is_drawn;
} GraphRequest;

/* Returns NULL, before anything is solved, if the graph is over the limit. */
GameGraph *game_graph_new(Study *study, Value game, GraphRequest request);

/* "" if the rule has no label. */
static inline const char *game_graph_label(const GameGraph *graph, const GameEdge *edge) {
    return (const char *)interner_key(&graph->labels, edge->label);
}

#endif
