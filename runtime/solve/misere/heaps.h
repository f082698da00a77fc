/* What a heap shape proves about misère play, where no move leaves more than one heap. */
#ifndef GRUNDY_SOLVE_MISERE_HEAPS_H
#define GRUNDY_SOLVE_MISERE_HEAPS_H

#include "runtime/solve/state.h"

typedef struct MisereHeaps MisereHeaps;

/* Accepts any kind; without such a shape, all the functions below return false. */
MisereHeaps *misere_heaps_new(Solver *solver, const Kind *kind);

/* Whether the same takes are allowed from every heap that has the stones. Such a game is tame: its
 * misère values are its normal ones with 0 and 1 exchanged. */
bool misere_heaps_are_subtraction(const MisereHeaps *heaps);

/* The outcome of a heap that stands alone; returns false if it is one for the general search. */
bool misere_heaps_outcome(MisereHeaps *heaps, Position position, bool *is_lost);

/* As misere_period. */
bool misere_heaps_period(MisereHeaps *heaps, int64_t last, PeriodReport *report);

#endif
