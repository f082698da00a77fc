/* check: the claims, formulas and symmetries of the rules. */
#include "runtime/report/answers/check.h"
#include "runtime/api/question.h"

static void *ask(Job *job) {
    return check_run(&job->study, NULL, NULL);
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
        report_check(out, check_run(&job->study, show_claim, out));
    }
}

const Question check_question = {
    .name = "check", .options = "", .ask = ask, .render = render, .tell = tell};
