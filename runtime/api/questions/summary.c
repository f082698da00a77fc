/* A table's totals and histogram. */
#include "runtime/report/table/summary.h"
#include "runtime/api/questions/rows.h"

typedef struct {
    Rows rows; /* only its bound is read afterwards */
    Summary summary;
} SummaryAnswer;

static void summarise(void *data) {
    SummaryAnswer *answer = data;
    rows_bound_by_effort(&answer->rows);
    answer->summary = summary_of(&answer->rows);
}

static void *ask(Job *job) {
    SummaryAnswer *answer = POOL_NEW(job->study.pool, SummaryAnswer);
    answer->rows = job_table_rows(job);
    job_run_rows(job, &answer->rows, summarise, answer);
    return answer;
}

static void render(const void *data, const Rendering *rendering) {
    const SummaryAnswer *answer = data;
    (rendering->format == FORMAT_JSON ? report_summary_json : report_summary)(rendering->out,
                                                                              &answer->summary);
    render_stopped_at(rendering, rows_stopped_at(&answer->rows));
}

const Question summary_question = {
    .name = "summary",
    .options = "query let. to outcomes checkpoint",
    .ask = ask,
    .render = render,
};
