/* Notices a search that follows ever larger positions, and would fill any memory. */
#ifndef GRUNDY_SOLVE_SEARCH_GROWTH_H
#define GRUNDY_SOLVE_SEARCH_GROWTH_H

#include "runtime/solve/state.h"

/* The game that a search has reached after `moves` moves; a sum goes in machine->scratch. */
typedef Value (*GameAtDepth)(void *data, size_t moves);

/* To be called whenever the path of a search, which holds `depth` games and so many of their
 * options, outgrows its array. */
void growth_review(Solver *solver, size_t depth, size_t options, GameAtDepth game_at, void *data);

#endif
