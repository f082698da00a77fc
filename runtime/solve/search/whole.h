/* Search of a sum as a whole, for questions that XOR cannot split. A state is a multiset of
 * positions; the search keeps its own stack and remembers one number for each state. It cannot use
 * path.h, whose steps are single positions and whose memo has no room for a 64-bit margin. */
#ifndef GRUNDY_SOLVE_SEARCH_WHOLE_H
#define GRUNDY_SOLVE_SEARCH_WHOLE_H

#include "runtime/solve/state.h"

/* Works out a state's number from its options'. `scores` is NULL unless the game has them. */
typedef int64_t (*WholeRule)(const Solver *solver, const int64_t *values, const int64_t *scores,
                             size_t count);

WholeSearch *whole_new(Solver *solver, WholeRule rule);
int64_t whole_value(WholeSearch *search, Value game);

#endif
