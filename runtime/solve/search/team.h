/* Other threads that help with a long full search.
 *
 * They wander at random below the search's path, run only native code, and put the values that they
 * find in its memo. They finish a position only if all below it is free of errors and cycles, so
 * the search still meets each of those itself, and in its usual order. Once it is over, the memo
 * holds just what it would have held without them. */
#ifndef GRUNDY_SOLVE_SEARCH_TEAM_H
#define GRUNDY_SOLVE_SEARCH_TEAM_H

#include "runtime/solve/state.h"

typedef struct Team Team;

/* For a search with no limit on its work, at a point that does not depend on the number of threads.
 * What it counts from then on would, so that is all forgotten by team_dismiss: with one thread too,
 * or a later fixed effort would reach further with some numbers than with others. */
Team *team_gather(Search *search);

/* Is called after each position; starts and stops the threads. */
void team_tend(Team *team);

/* Cannot fail. */
void team_dismiss(Team *team);

#endif
