#include "runtime/analysis/period/brief_period.h"

#include "runtime/analysis/period/sequence.h"
#include "runtime/base/integers.h"

typedef struct {
    const Rows *rows;
    int64_t work;
    PeriodReport report;
} Glance;

static void search_period(void *data) {
    Glance *glance = data;
    PeriodSearch search = period_search_new(glance->rows->app, glance->rows->query);
    period_search_run(&search);
    pool_release(glance->rows->app->pool, search.values.items);
    glance->report = search.answer.report;
}

static void attempt_search(void *data) {
    Glance *glance = data;
    context_attempt(&glance->rows->app->context, glance->work, search_period, glance);
}

PeriodReport glance_at_period(const Rows *rows, int64_t work) {
    App *app = rows->app;
    Glance glance = {rows, work, {.status = PERIOD_NONE}};
    if (rows->heading.variable_count != 1) {
        return glance.report;
    }
    /* The search reads its bound from --to, and a short table alone is too little evidence. */
    int64_t to = app->options.to;
    if (rows->query == NULL) {
        app->options.to = larger(rows->bound, CONJECTURE_LEAST_COUNT);
    }
    bool has_ended = context_try(&app->context, attempt_search, &glance);
    app->options.to = to;
    if (!has_ended &&
        (app->context.error.kind != ERROR_LIMIT || app->context.error.code == GRUNDY_NO_MEMORY)) {
        context_rethrow(&app->context);
    }
    solver_take_grounds(session_solver(app->session)); /* the rows do not rest on this search */
    return glance.report;
}
