/* The move to play. It never gives away a win, a draw or a point; within that, it wins as fast and
 * loses as slowly as a fixed effort can show. */
#ifndef GRUNDY_ANALYSIS_PLAY_STRATEGY_H
#define GRUNDY_ANALYSIS_PLAY_STRATEGY_H

#include "runtime/solve/statements/formula.h"

typedef struct {
    Solution solution;
    Move move;
    /* How many moves the game lasts with best play, this one included; 0 if that is not known. */
    int64_t remoteness;
    bool is_blind; /* a formula says that the game is won, but no winning move was found */
} Advice;

/* The game must have a move. The result lives in `pool`. */
Advice strategy_advise(Solver *solver, Formulas *formulas, Pool *pool, Value game);

#endif
