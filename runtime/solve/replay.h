/* A search runs on twins, and so would an error that it meets name a twin. */
#ifndef GRUNDY_SOLVE_REPLAY_H
#define GRUNDY_SOLVE_REPLAY_H

#include "runtime/solve/state.h"

/* Runs a task that may be run twice. If the rules fail, the error is sought again among positions
 * as they lie; if that takes too long, it says that it may show twins. */
void replay_on_failure(Solver *solver, Task task, void *data);

#endif
