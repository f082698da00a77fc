/* check: the claims, formulas and symmetries of the rules. */
#include "runtime/report/answers/check.h"

#include <string.h>

#include "lang/check/exercise.h"
#include "runtime/api/game.h"

/* NULL unless the rules are offered as the answer to an exercise, and are none. */
static const Diagnostic *objection_to(Job *job) {
    const char *text = job_text(job, "exercise");
    if (text == NULL) {
        return NULL;
    }
    Pool *pool = job->study.pool;
    const Loaded *loaded = job->game->loaded;
    Submission submission = {source_of_bytes(pool, "<exercise>", text, strlen(text)),
                             &loaded->options.load, session_program(loaded->session),
                             loaded->has_set_params};
    return exercise_objection(pool, &submission);
}

static void *ask(Job *job) {
    return check_run(&job->study, objection_to(job), NULL, NULL);
}

static void render(const void *answer, const Rendering *rendering) {
    const CheckResult *result = answer;
    if (rendering->format == FORMAT_JSON) {
        report_check_json(rendering->out, result);
        return;
    }
    for (size_t i = 0; i < result->claims.count; i++) {
        report_claim(rendering->out, &result->claims.items[i]);
    }
    report_check(rendering->out, result);
}

static void show_claim(void *out, const ClaimResult *claim) {
    report_claim(out, claim);
    output_flush(out);
}

static void tell(Job *job) {
    Output *out = job->rendering->out;
    if (job->rendering->format == FORMAT_JSON) {
        report_check_json(out, ask(job));
        output_byte(out, '\n');
    } else {
        report_check(out, check_run(&job->study, objection_to(job), show_claim, out));
    }
}

const Question check_question = {
    .name = "check", .options = "exercise", .ask = ask, .render = render, .tell = tell};
