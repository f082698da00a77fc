/* Guesses that start from the formula rather than from the rule: they find a position that would be
 * a winning move's result, and then ask the rule for a move to it. */
#ifndef GRUNDY_SOLVE_MOVES_GOALS_H
#define GRUNDY_SOLVE_MOVES_GOALS_H

#include "runtime/solve/moves/likely_turns.h"

/* Lowers one number: by as much as the value has to fall, or to the value wanted, or to a small
 * number. Small multiples are tried too, and the last two with digits appended. */
void goal_by_value(const TurnSearch *search);

/* Builds a lost position one binary digit at a time, from the top, lowering as few of the numbers
 * as it can. */
void goal_by_digits(const TurnSearch *search);

#endif
