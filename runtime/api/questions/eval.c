/* grundy eval */
#include "runtime/analysis/table/rows.h"
#include "runtime/clients/cli/command.h"

static bool print_row(void *data, const Value *keys, Cell cell) {
    (void)keys;
    App *app = data;
    output_value(&app->out, app->store, cell.value, PRINT_WHOLE);
    output_byte(&app->out, '\n');
    output_spill(&app->out);
    return true;
}

static void run(App *app) {
    app_open(app, app->options.arguments.items[0]);
    Rows rows = rows_new(app, app_query(app));
    rows.keeps_games = true;
    if (app_wants_json(app)) {
        rows_write(&rows, FORMAT_JSON, 0);
        output_byte(&app->out, '\n');
    } else {
        rows_run(&rows, print_row, app);
        app_remark_on_symmetry(app);
    }
}

const Command eval_command = {
    .name = "eval",
    .arguments = "GAME QUERY",
    .summary = "Print the values of an expression, one a line.",
    .details =
        "The query sees the file's positions, params and defs. Games stay games; ask for\n"
        "sg(...), losing(...) or options(...) to learn about them.\n"
        "\n"
        "Examples:\n"
        "  grundy eval kayles 'options(kayles(4))'\n"
        "  grundy eval nim 'sg(nim(3) + nim(5))'\n"
        "  grundy eval wythoff '[a, b] for a in 0..9, b in a..20 if losing(wythoff(a, b))'\n",
    .least_arguments = 2,
    .run = run,
};
