/* The misère quotient of the heaps, or of any positions. */
#include "runtime/report/answers/quotient.h"

#include "runtime/analysis/quotient/search.h"
#include "runtime/api/question.h"
#include "runtime/report/diagnostic.h"
#include "runtime/report/json.h"

static QuotientAnswer search(Job *job) {
    QuotientRequest request = {job_query(job), job_bound(job), job_text(job, "checkpoint"),
                               job->rendering != NULL};
    return quotient_search(&job->study, request);
}

static void render(const void *answer, const Rendering *rendering) {
    (rendering->format == FORMAT_JSON ? report_quotient_json : report_quotient)(rendering->out,
                                                                                answer);
}

/* An error would cost the caller its result, so a limit is only a warning here. */
static void *ask(Job *job) {
    Study *study = &job->study;
    QuotientAnswer answer = search(job);
    if (answer.end == QUOTIENT_INTERRUPTED) {
        context_rethrow(study->context);
    }
    if (answer.end == QUOTIENT_AT_LIMIT) {
        study_warn_of_error(study);
    }
    return pool_copy(study->pool, &answer, 1, sizeof answer);
}

typedef struct {
    const Rendering *rendering;
    QuotientAnswer answer;
    Error error;
} Telling;

static bool was_stopped(const QuotientAnswer *answer) {
    return answer->end == QUOTIENT_AT_LIMIT || answer->end == QUOTIENT_INTERRUPTED;
}

/* As in a table that is cut short, "error" is the last member of the JSON. */
static void write_answer(void *data) {
    const Telling *telling = data;
    const Rendering *rendering = telling->rendering;
    Output *out = rendering->out;
    render(&telling->answer, rendering);
    if (rendering->format == FORMAT_JSON && was_stopped(&telling->answer)) {
        Diagnostic failure = diagnostic_of_error(&telling->error);
        grundy_problem problem = problem_of(rendering->pool, telling->error.code, &failure, 0);
        out->text.bytes.count--; /* the closing brace */
        json_key(out, "error");
        report_problem_json(out, &problem);
        output_byte(out, '}');
    }
    output_add(out, rendering->format == FORMAT_JSON ? "\n" : "");
    output_flush(out);
}

static void tell(Job *job) {
    Context *context = job->study.context;
    Telling telling = {job->rendering, .answer = search(job)};
    telling.error = context->error;
    if (!was_stopped(&telling.answer)) {
        write_answer(&telling);
    } else if (context_try_unlimited(context, write_answer, &telling)) {
        study_tell_failure(&job->study, NULL);
    } else {
        context_rethrow(context);
    }
}

const Question quotient_question = {
    .name = "quotient",
    .options = "query let. to checkpoint",
    .ask = ask,
    .render = render,
    .tell = tell,
};
