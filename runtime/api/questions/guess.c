/* grundy guess */
#include "runtime/report/answers/guess.h"
#include "runtime/analysis/guess/evidence.h"
#include "runtime/clients/cli/command.h"

enum { SEARCH_WORK = 70000000, PERIOD_WORK = 100000000, LONGEST_TABLE = 450000 };

typedef struct {
    App *app;
    const Kind *kind;
    PeriodReport report;
} PeriodTrial;

static void seek_period(void *data) {
    PeriodTrial *trial = data;
    solver_period(session_solver(trial->app->session), trial->kind, -1, &trial->report);
}

/* A proved period whose residue classes are few enough to write out, or a report of none. */
static PeriodReport proved_period(const Rows *rows) {
    App *app = rows->app;
    PeriodTrial trial = {app, rows->kind, {0}};
    if (rows->query == NULL && kind_is_sequence(rows->kind) && !rows->as_outcomes &&
        app->options.to < 0 &&
        solver_plan(session_solver(app->session), app->pool, rows->kind).theorem != NULL) {
        context_attempt(&app->context, PERIOD_WORK, seek_period, &trial);
    }
    bool is_usable = trial.report.status == PERIOD_PROVED &&
                     trial.report.preperiod + trial.report.period <= LONGEST_TABLE;
    return is_usable ? trial.report : (PeriodReport){0};
}

/* A law in the params says more than one for their present values, so it is sought first. */
static Law find_law(App *app, const Observed *observed, bool of_losses, bool *has_params) {
    Evidence varied = evidence_of(&observed->varied, of_losses);
    Evidence fixed = evidence_of(&observed->fixed, of_losses);
    Law law = varied.count > 0 ? law_find(app->pool, &varied, SEARCH_WORK) : (Law){0};
    *has_params = observed->param_count == (law.text != NULL ? observed->varied_count : 0);
    return law.text != NULL
               ? law
               : law_find(app->pool, &fixed, (varied.count > 0 ? 1 : 2) * (int64_t)SEARCH_WORK);
}

static Guess make_guess(Rows *rows) {
    App *app = rows->app;
    PeriodReport period = proved_period(rows);
    Observed observed = evidence_gather(rows, 2 * (period.preperiod + period.period));
    const Observations *fixed = &observed.fixed;
    if (fixed->losses.count == 0) {
        rows_insist_on_first(rows);
    }
    Guess guess = {.is_formula = rows->query == NULL, .observed = (int64_t)fixed->losses.count};
    bool has_params = false;
    Law law = fixed->values.count > 0 ? find_law(app, &observed, false, &has_params) : (Law){0};
    if (law.text == NULL && period.status == PERIOD_PROVED) {
        law = law_of_period(app->pool, fixed->quantities.items[0].text, fixed->values.items,
                            fixed->inputs.items[0], period.preperiod, period.period, period.saltus);
        law.fitted = period.preperiod + period.period - fixed->inputs.items[0];
        law.tested = guess.observed - law.fitted;
        guess.is_proved = true;
    }
    guess.sg = law.text;
    if (law.text != NULL) {
        guess.losing = law_is_zero(app->pool, law.text);
    } else {
        law = find_law(app, &observed, true, &has_params);
        guess.losing = law.text;
    }
    guess.is_for_these_params = law.text != NULL && !has_params;
    guess.needs_misere = app->options.misere;
    guess.used_symmetry = session_symmetries(app->session)->were_used;
    guess.fitted = law.fitted;
    guess.tested = law.tested;
    return guess;
}

static void run(App *app) {
    app_open(app, app->options.arguments.items[0]);
    Rows rows = rows_new(app, app_query(app));
    if (app->table->is_scoring && rows.query == NULL) {
        fail(&app->context, "give a query, and the law of its margins will be sought",
             "a formula is for sg or losing, and a game with `scores` has neither");
    }
    rows.as_outcomes |= app->table->is_loopy;
    Guess guess = make_guess(&rows);
    (app_wants_json(app) ? report_guess_json : report_guess)(&app->out, &guess);
}

const Command guess_command = {
    .name = "guess",
    .arguments = "GAME [QUERY]",
    .summary = "Search for a closed form, and print it as a `formula` line.",
    .details =
        "It looks for the shortest expression that fits some values, and tests it on many more.\n"
        "The result is a conjecture. If the values have no law, the losing positions may have "
        "one.\n"
        "Params that are numbers are varied, so that they can appear in it.\n"
        "\n"
        "Examples:\n"
        "  grundy guess bash\n"
        "  grundy guess wythoff\n"
        "  grundy guess wythoff 'wythoff(1, n) for n in 0..500'\n",
    .options = OPTION_BIT(OPTION_TO) | OPTION_BIT(OPTION_OUTCOMES),
    .least_arguments = 1,
    .run = run,
};
