/* grundy table */
#include "runtime/analysis/period/brief_period.h"
#include "runtime/analysis/period/checkpoint.h"
#include "runtime/analysis/table/against.h"
#include "runtime/clients/cli/command.h"
#include "runtime/report/table/summary.h"

enum { GLANCE_WORK = 3000000, LONGEST_FOLD = 24, USUAL_FOLD = 10 };

static bool add_to_summary(void *data, const Value *keys, Cell cell) {
    (void)keys;
    summary_add(data, cell);
    return true;
}

static void summarise(App *app, Rows *rows) {
    Summary *summary = summary_new(app->pool, app->store);
    int64_t first = 0;
    const HeapValues *values = rows->as_outcomes ? NULL : rows_sequence(rows, &first);
    if (values != NULL) {
        summary_add_heaps(summary, values, first, rows->bound);
    } else {
        rows_run(rows, add_to_summary, summary);
    }
    if (app_wants_json(app)) {
        report_summary_json(&app->out, summary, rows->grounds);
    } else {
        report_summary(&app->out, summary, rows->grounds);
    }
}

static void compare(App *app, Rows *rows) {
    Comparison comparison = against_compare(rows, app->options.against);
    if (app_wants_json(app)) {
        report_comparison_json(&app->out, &comparison);
    } else {
        report_comparison(&app->out, &comparison);
    }
    app_set_status(app, comparison.differs ? STATUS_FALSE : STATUS_ANSWERED);
}

/* An option that would be passed over in silence is refused instead. */
static void check_options(App *app) {
    const Options *options = &app->options;
    bool prints_rows = !options->summary && options->against == NULL;
    if (options->summary && options->against != NULL) {
        fail(&app->context, "keep one of them", "--summary and --against ask different questions");
    }
    if (!prints_rows && (options->format == FORMAT_CSV || options->format == FORMAT_BFILE)) {
        fail(&app->context, "use --format text or --format json", "%s prints no rows",
             options->summary ? "--summary" : "--against");
    }
    if (options->to >= 0 && options->arguments.count > 1) {
        fail(&app->context, "put the range in the query's `for`, as in 'nim(n) for n in 0..9'",
             "--to bounds the list of positions, which a query replaces");
    }
}

/* Folds a sequence at a multiple of its period, so that each column comes to repeat. */
static void write_text(App *app, Rows *rows) {
    PeriodReport report = glance_at_period(rows, GLANCE_WORK);
    int64_t period = report.status == PERIOD_NONE ? 1 : report.period;
    bool is_short = rows->query == NULL && rows->bound < period;
    if (period > LONGEST_FOLD || USUAL_FOLD % period == 0 || is_short) {
        rows_write(rows, FORMAT_TEXT, 0);
        return;
    }
    rows_write(rows, FORMAT_TEXT, (USUAL_FOLD + period - 1) / period * period);
    OUTPUT_PRINTF(&app->out, "Folded to fit the %s period %lld.\n",
                  report.status == PERIOD_PROVED ? "proved" : "conjectured", (long long)period);
}

static void answer(void *data) {
    Rows *rows = data;
    App *app = rows->app;
    const Options *options = &app->options;
    if (options->against == NULL) {
        rows_bound_by_effort(rows);
    }
    if (options->against != NULL) {
        compare(app, rows);
    } else if (options->summary) {
        summarise(app, rows);
    } else if (options->format == FORMAT_TEXT && options->columns == 0) {
        write_text(app, rows);
    } else {
        rows_write(rows, options->format, options->columns);
    }
    rows_report_cut(rows, options->format);
    output_add(&app->out, app_wants_json(app) ? "\n" : "");
}

static void run(App *app) {
    const Options *options = &app->options;
    check_options(app);
    app_open(app, options->arguments.items[0]);
    Rows rows = rows_new(app, app_query(app));
    if (options->columns > 0 && rows.heading.variable_count != 1) {
        fail(&app->context, "leave it out, or give a query with one `for`",
             "--columns folds a sequence, and this table has %zu variables",
             rows.heading.variable_count);
    }
    checkpoint_run(&rows, answer, &rows);
}

const Command table_command = {
    .name = "table",
    .arguments = "GAME [QUERY]",
    .summary = "Print values: a sequence for one variable, a grid for two, rows for more.",
    .details =
        "Without a query, the legal positions are listed with every field up to --to, or else as\n"
        "far as a screenful or a few seconds of work allow. In a query, a game stands for its\n"
        "Sprague-Grundy value, or with --outcomes for P, N or D. It stands for its outcome under\n"
        "misère play, and for its margin in a scoring game.\n"
        "\n"
        "Examples:\n"
        "  grundy table kayles --to 95 --columns 12\n"
        "  grundy table wythoff --to 12 --outcomes\n"
        "  grundy table wythoff 'wythoff(n, n) for n in 0..30' --format bfile\n"
        "  grundy table 0.6 --to 1e4 --summary\n",
    .options = OPTION_BIT(OPTION_TO) | OPTION_BIT(OPTION_OUTCOMES) | OPTION_BIT(OPTION_FORMAT) |
               OPTION_BIT(OPTION_SUMMARY) | OPTION_BIT(OPTION_COLUMNS) |
               OPTION_BIT(OPTION_AGAINST) | OPTION_BIT(OPTION_CHECKPOINT),
    .least_arguments = 1,
    .run = run,
};
