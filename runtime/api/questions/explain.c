/* The reasoning behind a value. */
#include "runtime/api/question.h"
#include "runtime/report/explain/explanation.h"

enum { MOST_DEPTH = 1000 };

static void *ask(Job *job) {
    Study *study = &job->study;
    ExplainRequest request = {job_count(job, "depth", 1, MOST_DEPTH, 1), job_truth(job, "all")};
    Value game = job_position(job);
    Explanation explanation =
        explain(session_solver(study->session), job_formulas(job), study->pool, game, request);
    return pool_copy(study->pool, &explanation, 1, sizeof explanation);
}

static void render(const void *answer, const Rendering *to) {
    (to->format == FORMAT_JSON ? report_explanation_json : report_explanation)(to->out, to->pool,
                                                                               to->store, answer);
}

const Question explain_question = {"explain", "position depth all", .ask = ask, .render = render};
