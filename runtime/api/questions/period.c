/* The period of a sequence, and whether it is proved. */
#include <stdio.h>
#include <string.h>

#include "runtime/api/questions/rows.h"
#include "runtime/report/answers/period.h"

typedef struct {
    PeriodAnswer period;
    bool bound_may_help;
} PeriodResult;

typedef struct {
    Job *job;
    PeriodSearch search;
    Output partial; /* what was found before a limit, if it is not a remark */
} PeriodWork;

static void run_search(void *data) {
    PeriodWork *work = data;
    job_run_rows(work->job, &work->search.rows, period_search_run, &work->search);
}

static void report_partial(void *data) {
    PeriodWork *work = data;
    const Rendering *rendering = work->job->rendering;
    period_search_salvage(&work->search);
    if (work->search.answer.report.computed > 0) {
        Output *output = rendering != NULL ? rendering_remark(rendering) : &work->partial;
        output_add(output, "Stopped early. ");
        report_period(output, &work->search.answer);
        output_flush(output);
    }
}

_Noreturn static void fail_with_partial(PeriodWork *work) {
    Context *context = work->job->study.context;
    Error *error = &context->error;
    const Text *text = &work->partial.text;
    if ((error->kind == ERROR_LIMIT || error->kind == ERROR_INTERRUPTED) &&
        context_try_unlimited(context, report_partial, work) && text->bytes.count > 0) {
        size_t used = strlen(error->detail);
        snprintf(error->detail + used, sizeof error->detail - used, "%s%.*s", used > 0 ? "\n" : "",
                 (int)text->bytes.count - 1, text->bytes.items);
    }
    context_rethrow(context);
}

static void *ask(Job *job) {
    Study *study = &job->study;
    RowsRequest request = job_rows_request(job);
    PeriodWork work = {job, period_search_new(study, request), {.text = text_new(study->pool)}};
    if (!context_try(study->context, run_search, &work)) {
        fail_with_partial(&work);
    }
    const PeriodReport *report = &work.search.answer.report;
    if (report->computed == 0) {
        rows_insist_on_first(&work.search.rows);
    }
    pool_release(study->pool, work.search.values.items);
    bool is_open = report->status == PERIOD_NONE ||
                   (report->status == PERIOD_CONJECTURED && report->theorem != NULL);
    PeriodResult result = {work.search.answer, is_open && request.query == NULL && request.to < 0};
    return pool_copy(study->pool, &result, 1, sizeof result);
}

static void render(const void *answer, const Rendering *rendering) {
    const PeriodResult *result = answer;
    if (rendering->format == FORMAT_JSON) {
        report_period_json(rendering->out, &result->period);
        return;
    }
    report_period(rendering->out, &result->period);
    if (result->bound_may_help) {
        OUTPUT_PRINTF(rendering->out, "  To search further, give %s.\n",
                      WORDING(pool_context(rendering->pool), "to", "N"));
    }
}

const Question period_question = {
    .name = "period",
    .options = "query let. to outcomes checkpoint",
    .ask = ask,
    .render = render,
};
