/* What `solve` of one position shares with `solve -`. */
#ifndef GRUNDY_CLI_SOLVE_H
#define GRUNDY_CLI_SOLVE_H

#include "runtime/api/app.h"
#include "runtime/solve/statements/formula.h"

/* Solves a game and prints the answer: as JSON, or else in one line or in full. */
void solve_and_print(App *app, Formulas *formulas, Pool *pool, Value game, bool is_one_line);

/* Every position on standard input gets one line of output, even if only to say that it failed. */
void solve_input(App *app, Formulas *formulas);

#endif
