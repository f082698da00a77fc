/* grundy explain */
#include "runtime/cli/explain.h"
#include "runtime/cli/command.h"

static void run(App *app) {
    fail(&app->context, NULL, "`grundy explain` is not built yet");
}

void explain_game(App *app, Pool *pool, Formulas *formulas, Value game) {
    (void)pool, (void)formulas, (void)game;
    run(app);
}

const Command explain_command = {
    .name = "explain",
    .arguments = "GAME [POSITION...]",
    .summary = "Show the reasoning behind a value, step by step.",
    .details = "Examples:\n  grundy explain nim\n",
    .run = run,
};
