/* The explanation of a position, for the commands that offer one on the way. */
#ifndef GRUNDY_CLI_EXPLAIN_H
#define GRUNDY_CLI_EXPLAIN_H

#include "runtime/api/app.h"
#include "runtime/solve/statements/formula.h"

/* Writes it to app->out, as app->options ask. `pool` is for scratch. */
void explain_game(App *app, Pool *pool, Formulas *formulas, Value game);

#endif
