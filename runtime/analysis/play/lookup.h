/* From the result that a person names to the move that gives it. */
#ifndef GRUNDY_ANALYSIS_PLAY_LOOKUP_H
#define GRUNDY_ANALYSIS_PLAY_LOOKUP_H

#include "runtime/solve/solver.h"

/* The moves after which the whole game, or the part moved in, is `result`. Parts with no move may
 * be left out. Unless `from` is NO_POSITION, the move is in that part. Moves that give the same
 * game are listed once. The list is incomplete if some moves could not be tried. */
MoveList lookup_result(Solver *solver, Pool *pool, Value game, Position from, Value result);

/* The same for moves with this label, whatever its case. */
MoveList lookup_label(Solver *solver, Pool *pool, Value game, const char *label);

#endif
