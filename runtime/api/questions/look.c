/* A first look at a game: its first values, its period, its start, and what to try next. */
#include "runtime/report/answers/look.h"
#include "runtime/api/question.h"

typedef struct {
    Look look;
    const char *game_words; /* may be NULL */
    Study *study;           /* only while it is being found */
} LookAnswer;

static LookAnswer *begin(Job *job) {
    LookAnswer answer = {look_begin(&job->study), job_text(job, "game_words"), &job->study};
    return pool_copy(job->study.pool, &answer, 1, sizeof answer);
}

static void *ask(Job *job) {
    LookAnswer *answer = begin(job);
    look_for_period(&job->study, &answer->look, false);
    look_at_values(&job->study, &answer->look);
    look_at_start(&job->study, &answer->look);
    return answer;
}

static void render_ending(const LookAnswer *answer, const Rendering *rendering) {
    report_look_start(rendering->out, &answer->look);
    if (answer->game_words != NULL) {
        report_look_next_steps(rendering->out, rendering->pool, &answer->look, answer->game_words);
    }
}

static void render(const void *data, const Rendering *rendering) {
    const LookAnswer *answer = data;
    if (rendering->format == FORMAT_JSON) {
        report_look_json(rendering->out, rendering->pool, &answer->look);
        return;
    }
    report_look_opening(rendering->out, rendering->pool, &answer->look);
    report_look_values(rendering->out, rendering->pool, &answer->look);
    report_look_period(rendering->out, &answer->look);
    render_ending(answer, rendering);
}

static void find_values(void *data) {
    LookAnswer *answer = data;
    look_at_values(answer->study, &answer->look);
}

/* A person sees the values while the period is still being sought. */
static void tell(Job *job) {
    Study *study = &job->study;
    const Rendering *rendering = job->rendering;
    if (rendering->format == FORMAT_JSON) {
        render(ask(job), rendering);
        output_byte(rendering->out, '\n');
        return;
    }
    LookAnswer *answer = begin(job);
    Look *look = &answer->look;
    look_for_period(study, look, true);
    report_look_opening(rendering->out, rendering->pool, look);
    if (!context_try(study->context, find_values, answer)) {
        if (study->context->error.kind == ERROR_INPUT && look->values.count > 0) {
            report_look_values(rendering->out, rendering->pool, look);
        }
        context_rethrow(study->context);
    }
    report_look_values(rendering->out, rendering->pool, look);
    output_flush(rendering->out);
    look_for_period(study, look, false);
    report_look_period(rendering->out, look);
    look_at_start(study, look);
    render_ending(answer, rendering);
}

const Question look_question = {
    .name = "look",
    .options = "game_words",
    .ask = ask,
    .render = render,
    .tell = tell,
};
