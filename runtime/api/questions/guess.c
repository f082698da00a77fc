/* guess: a closed form, as a `formula` line or as functions in C++ or Python. */
#include "runtime/report/answers/guess.h"
#include "runtime/analysis/guess/translate.h"
#include "runtime/api/game.h"
#include "runtime/api/questions/rows.h"

typedef struct {
    Guess guess;
    Hints hints;
    Adoption adoption;
    GuessOrigin origin; /* the session is the answer's own copy */
} Answer;

static void *ask(Job *job) {
    Study *study = &job->study;
    study_take_copy(study);
    RowsRequest request = job_rows_request(job);
    Answer *answer = POOL_NEW(study->pool, Answer);
    Setup outside = adopt_outside_params(study);
    answer->guess = guess_find(study, request);
    const LoadRequest *load = &job->game->loaded->options.load;
    answer->guess.needs_misere = load->misere;
    answer->hints = hints_find(study->pool, &answer->guess);
    answer->adoption = adopt_law(study, load, &answer->guess, &outside);
    answer->origin = (GuessOrigin){study->session, request.query, study->givens.values.count > 0};
    return answer;
}

static void render_code(const Answer *answer, const Rendering *rendering) {
    bool is_cpp = rendering->format == FORMAT_CPP;
    const char *code = answer->guess.losing == NULL
                           ? ""
                           : guess_translate(rendering->pool, &answer->guess, answer->origin,
                                             is_cpp ? TARGET_CPP : TARGET_PYTHON);
    report_guess_notes(rendering->out, &answer->guess, &answer->hints, is_cpp ? "// " : "# ");
    output_add(rendering->out, code);
}

static void render(const void *data, const Rendering *rendering) {
    const Answer *answer = data;
    if (rendering->format == FORMAT_JSON) {
        report_guess_json(rendering->out, &answer->guess, &answer->hints, &answer->adoption);
    } else if (rendering->format == FORMAT_TEXT) {
        report_guess(rendering->out, &answer->guess, &answer->hints);
    } else {
        render_code(answer, rendering);
    }
}

const Question guess_question = {.name = "guess",
                                 .options = "query let. to outcomes",
                                 .formats = FORMAT_BIT(FORMAT_CPP) | FORMAT_BIT(FORMAT_PYTHON),
                                 .ask = ask,
                                 .render = render};
