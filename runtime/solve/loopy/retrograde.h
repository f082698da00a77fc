/* Wins, losses and draws on a graph whose edges are moves, found backwards from the ends of play.
 * Each edge is looked at a fixed number of times. */
#ifndef GRUNDY_SOLVE_LOOPY_RETROGRADE_H
#define GRUNDY_SOLVE_LOOPY_RETROGRADE_H

#include "runtime/solve/loopy/region.h"

/* The remoteness of a draw. */
#define ENDLESS UINT32_MAX

typedef struct {
    Graph *graph;
    bool is_misere;
    size_t regions_done;
    VEC(uint32_t) remoteness; /* by place in the graph's order */
    /* For the region in hand. */
    VEC(uint32_t) unrefuted; /* by member: its options not yet known to be won */
    NodeIds settled;         /* members, by rising remoteness */
    Exits exits;
} Retrograde;

/* How many moves are left when the winner hurries and the loser delays. */
uint32_t retrograde_remoteness(Retrograde *analysis, NodeId node);

#endif
