/* grundy period */
#include "runtime/analysis/period/checkpoint.h"
#include "runtime/analysis/period/sequence.h"
#include "runtime/clients/cli/command.h"

static void show_partial(void *data) {
    PeriodSearch *search = data;
    Output *err = &search->rows.app->err;
    period_search_salvage(search);
    if (search->answer.report.computed > 0) {
        output_add(err, "Stopped early. ");
        report_period(err, &search->answer);
        output_flush(err);
    }
}

static void search_under_checkpoint(void *data) {
    PeriodSearch *search = data;
    checkpoint_run(&search->rows, period_search_run, search);
}

static void run(App *app) {
    app_open(app, app->options.arguments.items[0]);
    PeriodSearch search = period_search_new(app, app_query(app));
    if (!context_try(&app->context, search_under_checkpoint, &search)) {
        ErrorKind kind = app->context.error.kind;
        if (kind == ERROR_LIMIT || kind == ERROR_INTERRUPTED) {
            app_run_unlimited(app, show_partial, &search);
        }
        context_rethrow(&app->context);
    }
    if (search.answer.report.computed == 0) {
        rows_insist_on_first(&search.rows);
    }
    if (app_wants_json(app)) {
        report_period_json(&app->out, &search.answer);
        output_byte(&app->out, '\n');
        return;
    }
    report_period(&app->out, &search.answer);
    const PeriodReport *report = &search.answer.report;
    bool more_may_help = report->status == PERIOD_NONE ||
                         (report->status == PERIOD_CONJECTURED && report->theorem != NULL);
    if (more_may_help && search.rows.query == NULL && app->options.to < 0) {
        output_add(&app->out, "  To search further, give --to N.\n");
    }
}

const Command period_command = {
    .name = "period",
    .arguments = "GAME [QUERY]",
    .summary = "Find the period of a sequence, and say whether it is proved.",
    .details =
        "The preperiod is the least n0 with G(n + period) = G(n) + saltus for every n >= n0.\n"
        "A period is `proved` when a theorem covers the rules and enough values agree, and is\n"
        "otherwise `conjectured`. A query has one `for`, over consecutive integers.\n"
        "\n"
        "Examples:\n"
        "  grundy period kayles\n"
        "  grundy period subtraction S=2,5,7\n"
        "  grundy period 0.6 --to 2**14\n"
        "  grundy period wythoff 'wythoff(1, n) for n in 0..1000'\n",
    .options = OPTION_BIT(OPTION_TO) | OPTION_BIT(OPTION_OUTCOMES) | OPTION_BIT(OPTION_CHECKPOINT),
    .least_arguments = 1,
    .run = run,
};
