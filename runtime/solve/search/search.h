/* Memoised depth-first search for Sprague-Grundy values: the solver that takes any game. It keeps
 * its own stack, so the depth of a game is bounded by memory alone. */
#ifndef GRUNDY_SOLVE_SEARCH_SEARCH_H
#define GRUNDY_SOLVE_SEARCH_SEARCH_H

#include "runtime/solve/state.h"

int64_t search_sg(Solver *solver, Position position);

/* The same, but now and then shows `should_stop` a position just solved, and returns false if it
 * says to stop. What has been solved is kept. */
bool search_sg_until(Solver *solver, Position position,
                     bool (*should_stop)(const Search *search, Position position), int64_t *value);

/* How far the search has ranged: the OR of the kind's packed positions that it has met, finished or
 * not, but for any with the top bit of the payload. NO_POSITION if it has met none. */
Position search_extent(Solver *solver, const Kind *kind);

/* Takes a value on trust, from a checkpoint. */
void search_remember(Solver *solver, Position position, uint32_t value);

#endif
