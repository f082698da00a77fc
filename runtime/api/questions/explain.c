/* The reasoning behind a value. */
#include "runtime/api/question.h"
#include "runtime/report/explain/explanation.h"

enum { MOST_DEPTH = 1000 };

typedef struct {
    Explanation explanation;
    Gallery *gallery;
} Explained;

static void *ask(Job *job) {
    Study *study = &job->study;
    ExplainRequest request = {job_count(job, "depth", 1, MOST_DEPTH, 1), job_truth(job, "all"),
                              job_count(job, "limit", 1, INT64_MAX, 0)};
    Value game = job_position(job);
    Explained explained = {
        explain(session_solver(study->session), job_formulas(job), study->pool, game, request),
        gallery_new(study->pool, study->store)};
    gallery_add_explanation(explained.gallery, study, &explained.explanation);
    return pool_copy(study->pool, &explained, 1, sizeof explained);
}

static void render(const void *answer, const Rendering *to) {
    const Explained *explained = answer;
    (to->format == FORMAT_JSON ? report_explanation_json : report_explanation)(
        to->out, to->pool, explained->gallery, &explained->explanation);
}

const Question explain_question = {"explain", "position depth all limit", .ask = ask,
                                   .render = render};
