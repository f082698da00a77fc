/* Search that stops early. Neither function may be called while a search is under way. */
#ifndef GRUNDY_SOLVE_SEARCH_COUPLES_H
#define GRUNDY_SOLVE_SEARCH_COUPLES_H

#include "runtime/solve/state.h"

bool couples_has_value(Solver *solver, Position position, int64_t wanted);
int64_t couples_sg(Solver *solver, Position position);

#endif
