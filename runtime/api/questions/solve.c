/* grundy solve */
#include "runtime/api/questions/solve.h"

#include <string.h>

#include "runtime/clients/cli/command.h"
#include "runtime/report/answers/solution.h"
#include "runtime/session/positions.h"

enum { USUAL_MOVE_LIMIT = 10 };

void solve_and_print(App *app, Formulas *formulas, Pool *pool, Value game, bool is_one_line) {
    const Options *options = &app->options;
    size_t usual = is_one_line && !app_wants_json(app) ? 1 : USUAL_MOVE_LIMIT;
    SolveRequest request = {options->outcomes, options->all        ? SIZE_MAX
                                               : options->outcomes ? 0
                                                                   : usual};
    Solution solution = formulas_solve(formulas, pool, game, request);
    if (app_wants_json(app)) {
        report_solution_json(&app->out, &app->arena, app->store, &solution);
        output_byte(&app->out, '\n');
    } else if (is_one_line) {
        report_solution_line(&app->out, app->store, &solution, request);
    } else {
        report_solution(&app->out, pool, app->store, &solution, request);
    }
}

static void run(App *app) {
    const Words *words = &app->options.arguments;
    if (app->options.outcomes && app->options.all) {
        fail(&app->context, "keep one of them", "--outcomes asks for no moves, and --all for all");
    }
    app_open(app, words->items[0]);
    Formulas *formulas = formulas_new(app->pool, session_solver(app->session));
    if (words->count == 2 && strcmp(words->items[1], "-") == 0) {
        solve_input(app, formulas);
        return;
    }
    Value game = position_of_words(app, app->pool, words->items + 1, words->count - 1);
    solve_and_print(app, formulas, app->pool, game, false);
}

const Command solve_command = {
    .name = "solve",
    .arguments = "GAME [POSITION...]",
    .summary = "Say who wins a position, its value, and the winning moves.",
    .details =
        "A position is an expression, or bare numbers that fill the fields of the game's first\n"
        "kind of position in turn. Several are added up. With none, the file's `start` is solved.\n"
        "With `-`, each line of standard input is a position, and gets a line in answer.\n"
        "\n"
        "Examples:\n"
        "  grundy solve nim 3 4 5\n"
        "  grundy solve wythoff 3 5\n"
        "  grundy solve bash 1e18 m=6\n"
        "  grundy solve kayles 'kayles(100) + nim(3)' --use nim\n"
        "  echo 1 2 3 | grundy solve nim - --outcomes\n",
    .options = OPTION_BIT(OPTION_OUTCOMES) | OPTION_BIT(OPTION_ALL),
    .least_arguments = 1,
    .run = run,
};
