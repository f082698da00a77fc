/* grundy explain */
#include "runtime/api/questions/explain.h"

#include "runtime/clients/cli/command.h"
#include "runtime/report/explain/explanation.h"
#include "runtime/session/positions.h"

void explain_game(App *app, Pool *pool, Formulas *formulas, Value game) {
    const Options *options = &app->options;
    ExplainRequest request = {options->depth > 0 ? options->depth : 1, options->all};
    Pool *own = pool_new(pool);
    Explanation explanation = explain(session_solver(app->session), formulas, own, game, request);
    if (app_wants_json(app)) {
        report_explanation_json(&app->out, own, app->store, &explanation);
    } else {
        report_explanation(&app->out, own, app->store, &explanation);
    }
    pool_free(own);
}

static void run(App *app) {
    const Words *words = &app->options.arguments;
    app_open(app, words->items[0]);
    Formulas *formulas = formulas_new(app->pool, session_solver(app->session));
    Value game = position_of_words(app, app->pool, words->items + 1, words->count - 1);
    explain_game(app, app->pool, formulas, game);
}

const Command explain_command = {
    .name = "explain",
    .arguments = "GAME [POSITION...]",
    .summary = "Show the reasoning behind a value, step by step.",
    .details =
        "Shows each move with its value, and their mex; for a sum, the XOR in binary and the part\n"
        "to change; for a lost position, the reply to each move. Positions are given as to "
        "`solve`.\n"
        "--depth 2 explains the options too, and so on down. Long lists are cut. --all lists "
        "every\n"
        "move, and what each rule did: the moves that were cancelled, and why.\n"
        "\n"
        "Examples:\n"
        "  grundy explain bash 10\n"
        "  grundy explain nim 3 4 5\n"
        "  grundy explain kayles 4 --depth 2\n"
        "  grundy explain kayles 1e18\n"
        "  grundy explain nim 1 1 --misere\n"
        "  grundy explain bash 2 --all\n",
    .options = OPTION_BIT(OPTION_DEPTH) | OPTION_BIT(OPTION_ALL),
    .least_arguments = 1,
    .run = run,
};
