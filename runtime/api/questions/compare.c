/* A table set against a file of expected values. */
#include "runtime/api/questions/rows.h"
#include "runtime/report/table/comparison.h"

typedef struct {
    Rows rows;
    const char *path;
    TermOrder order;
    Comparison *answer;
} Comparing;

static void compare(void *data) {
    Comparing *work = data;
    *work->answer = against_compare(&work->rows, work->path, work->order);
}

static void *ask(Job *job) {
    Study *study = &job->study;
    Comparing work = {job_table_rows(job), job_text(job, "against"),
                      .answer = POOL_NEW(study->pool, Comparison)};
    if (work.path == NULL) {
        fail(study->context,
             pool_printf(study->pool, "give %s", WORDING(study->context, "against", "FILE")),
             "there is no file to compare with");
    }
    work.order = job_term_order(job, &work.rows);
    job_run_rows(job, &work.rows, compare, &work);
    study_set_status(study, work.answer->differs ? GRUNDY_FALSE : GRUNDY_OK);
    return work.answer;
}

static void render(const void *answer, const Rendering *rendering) {
    (rendering->format == FORMAT_JSON ? report_comparison_json : report_comparison)(rendering->out,
                                                                                    answer);
}

const Question compare_question = {
    .name = "compare",
    .options = "against query let. to outcomes checkpoint order",
    .ask = ask,
    .render = render,
};
