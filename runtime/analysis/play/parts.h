/* A sum as a bag of parts. Results live in the arena. */
#ifndef GRUNDY_ANALYSIS_PLAY_PARTS_H
#define GRUNDY_ANALYSIS_PLAY_PARTS_H

#include "runtime/solve/solver.h"

/* Whether no part has a move. */
bool parts_are_over(Solver *solver, Value game);

/* Without the parts that have no move. */
Value parts_alive(Solver *solver, Arena *arena, Value game);

/* Whether no earlier part is the same as this one. */
bool parts_is_first(Value game, int64_t part);

Value parts_reversed(Arena *arena, Value game);

/* In an order of no meaning, which the two below need. */
Value parts_sorted(Arena *arena, Value game);
bool parts_equal(Value left, Value right);

/* Returns false unless every part of `some` is in `all`. */
bool parts_subtract(Arena *arena, Value all, Value some, Value *rest);

#endif
