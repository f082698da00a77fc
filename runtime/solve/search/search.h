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

/* Takes a value on trust, from a checkpoint. */
void search_remember(Solver *solver, Position position, uint32_t value);

#endif
