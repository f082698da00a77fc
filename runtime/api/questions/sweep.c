/* grundy sweep */
#include "runtime/analysis/sweep/sweep.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "runtime/clients/cli/command.h"

static SweepResult merge(App *app) {
    const Options *options = &app->options;
    OptionSet stray = OPTION_BIT(OPTION_SHARD) | OPTION_BIT(OPTION_OUT) | OPTION_BIT(OPTION_TO) |
                      OPTION_BIT(OPTION_OUTCOMES) | OPTION_BIT(OPTION_MISERE);
    if ((options->given & stray) != 0 || options->settings.count > 0) {
        fail(&app->context, "write `grundy sweep --merge FILE...`",
             "--merge only reads files, so it takes no params and no options about games");
    }
    SweepRecord record = {0};
    for (size_t i = 0; i < options->arguments.count; i++) {
        sweep_file_read(app, options->arguments.items[i], &record);
    }
    if (record.rows.count == 0) {
        fail(&app->context, "run the sweep with --out FILE first", "there are no rows to merge");
    }
    sweep_rows_sort(&record.rows);
    return (SweepResult){.rows = record.rows, .total = record.total};
}

static bool declares_symmetry(const Table *table) {
    bool declares = false;
    for (size_t i = 0; i < table->kind_count; i++) {
        declares |= table->kinds[i].symmetry_count > 0;
    }
    return declares;
}

/* Gives the row the answer that a file has for it, unless --plain must not trust that. The params
 * stay the plan's, since a tool may have sorted or rounded the file's. */
static bool take_answer(const App *app, SweepRow *row, SweepRow stored) {
    if (stored.symmetry == SWEEP_SYMMETRY_UNKNOWN && !declares_symmetry(app->table)) {
        stored.symmetry = SWEEP_SYMMETRY_UNUSED;
    }
    if (stored.number != row->number || stored.param_count != row->param_count ||
        (app->options.plain && stored.symmetry != SWEEP_SYMMETRY_UNUSED)) {
        return false;
    }
    stored.params = row->params;
    *row = stored;
    return true;
}

/* Shards take the rows in turn, because neighbouring games tend to cost alike. */
static SweepResult compute(App *app) {
    const Options *options = &app->options;
    SweepPlan plan = sweep_plan(app);
    SweepRecord record = {.identity = plan.identity, .total = plan.total};
    int *held =
        options->out != NULL ? sweep_file_open(app, options->out, &record) : file_holder(app->pool);
    if (*held >= 0) {
        sweep_claim(app, &plan, *held);
    }
    sweep_rows_sort(&record.rows);
    SweepResult result = {.total = plan.total, .is_shard = options->shard_count > 1};
    SweepRows pending = {0};
    size_t known = 0;
    for (uint64_t number = (uint64_t)options->shard; number <= (uint64_t)plan.total;
         number += (uint64_t)options->shard_count) {
        context_spend(&app->context, 10);
        SweepRow row = sweep_plan_row(app, &plan, (int64_t)number);
        while (known < record.rows.count && record.rows.items[known].number < row.number) {
            known++;
        }
        if (known < record.rows.count && take_answer(app, &row, record.rows.items[known])) {
            VEC_PUSH(app->pool, &result.rows, row);
        } else {
            VEC_PUSH(app->pool, &pending, row);
        }
    }
    int descriptor = *held;
    sweep_work(app, &plan, &pending, descriptor);
    *held = -1; /* closed here, where a failure can be reported */
    if (descriptor >= 0 && close(descriptor) != 0) {
        fail(&app->context, NULL, "cannot write to `%s`: %s", options->out, strerror(errno));
    }
    for (size_t i = 0; i < pending.count; i++) {
        VEC_PUSH(app->pool, &result.rows, pending.items[i]);
    }
    sweep_rows_sort(&result.rows);
    return result;
}

static void run(App *app) {
    Format format = app->options.format;
    if (format == FORMAT_BFILE) {
        fail(&app->context, "use text, csv or json", "a sweep cannot be written as a b-file");
    }
    app->budget.time_limit = 0; /* --time is for each game */
    SweepResult result = app->options.merge ? merge(app) : compute(app);
    if (format == FORMAT_CSV) {
        report_sweep_gaps(&app->err, &result);
        output_flush(&app->err);
    } else if (!result.is_shard) {
        sweep_find_laws(app->pool, &result);
    }
    report_sweep(&app->out, &result, format);
}

const Command sweep_command = {
    .name = "sweep",
    .arguments = "GAME NAME=RANGE...",
    .summary = "Find the period for many params or codes, and the law behind it.",
    .details =
        "A value that nests one level deeper than the param's default is swept; so is each ? of a\n"
        "code, from 0 to 7. Each game goes --to 10000 unless told otherwise. --time is for each\n"
        "game, and one that reaches a limit is a row that says so. The laws are conjectures.\n"
        "\n"
        "Examples:\n"
        "  grundy sweep bash m=1..12\n"
        "  grundy sweep subtraction 'S=subsets(1..6, 2)'\n"
        "  grundy sweep '0.?7' --format csv\n",
    .options = OPTION_BIT(OPTION_TO) | OPTION_BIT(OPTION_OUTCOMES) | OPTION_BIT(OPTION_FORMAT) |
               OPTION_BIT(OPTION_SHARD) | OPTION_BIT(OPTION_OUT) | OPTION_BIT(OPTION_MERGE),
    .least_arguments = 1,
    .run = run,
};
