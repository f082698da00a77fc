#include "runtime/analysis/period/brief_period.h"

#include "runtime/analysis/period/sequence.h"
#include "runtime/base/integers.h"

typedef struct {
    Study *study;
    RowsRequest request;
    PeriodReport report;
} BriefSearch;

static void search_period(void *data) {
    BriefSearch *brief = data;
    PeriodSearch search = period_search_new(brief->study, brief->request);
    period_search_run(&search);
    pool_release(brief->study->pool, search.values.items);
    brief->report = search.answer.report;
}

PeriodReport brief_period(const Rows *rows, int64_t work) {
    Context *context = rows->study->context;
    BriefSearch brief = {rows->study, rows->request, {.status = PERIOD_NONE}};
    if (rows->heading.variable_count != 1) {
        return brief.report;
    }
    if (rows->query == NULL) { /* a short table alone is too little evidence */
        brief.request.to = larger(rows->bound, CONJECTURE_LEAST_COUNT);
    }
    Attempt result = ATTEMPT_DONE;
    if (!context_try_attempt(context, work, search_period, &brief, &result) &&
        (context->error.kind != ERROR_LIMIT || context->error.code == GRUNDY_NO_MEMORY)) {
        context_rethrow(context);
    }
    solver_take_grounds(session_solver(rows->study->session)); /* the rows do not rest on this */
    return brief.report;
}
