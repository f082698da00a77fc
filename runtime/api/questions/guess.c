/* guess: a closed form, as a `formula` line. */
#include "runtime/report/answers/guess.h"
#include "runtime/api/game.h"
#include "runtime/api/questions/rows.h"

static void *ask(Job *job) {
    study_take_copy(&job->study);
    Guess guess = guess_find(&job->study, job_rows_request(job));
    guess.needs_misere = job->game->loaded->options.load.misere;
    return pool_copy(job->study.pool, &guess, 1, sizeof guess);
}

static void render(const void *answer, const Rendering *rendering) {
    (rendering->format == FORMAT_JSON ? report_guess_json : report_guess)(rendering->out, answer);
}

const Question guess_question = {
    .name = "guess", .options = "query let. to outcomes", .ask = ask, .render = render};
