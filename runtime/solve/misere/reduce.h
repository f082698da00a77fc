/* Turns positions into the simplest sums found that act alike in every misère sum. With the plain
 * option, a position keeps all its options and counts as wild. */
#ifndef GRUNDY_SOLVE_MISERE_REDUCE_H
#define GRUNDY_SOLVE_MISERE_REDUCE_H

#include "runtime/solve/misere/wild.h"
#include "runtime/solve/state.h"

typedef struct Reducer Reducer;

Reducer *reducer_new(Solver *solver, Forms *forms, WildSearch *search);

SumId reduce_game(Reducer *reducer, Value game);

#endif
