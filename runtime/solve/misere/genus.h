/* The genus of a game: its normal value, then γ0, γ1, ..., where γn is the misère value of the game
 * plus n Nim heaps of 2. The list ends with the first pair that repeats for ever. */
#ifndef GRUNDY_SOLVE_MISERE_GENUS_H
#define GRUNDY_SOLVE_MISERE_GENUS_H

#include "runtime/solve/misere/forms.h"
#include "runtime/value/value.h"

typedef struct GenusSearch GenusSearch;

GenusSearch *genus_new(Forms *forms);

Value genus_of_tame(Arena *arena, Traits traits);

/* Visits every wild sum that this one can reach. */
Value genus_of_sum(GenusSearch *search, Arena *arena, SumId sum);

#endif
