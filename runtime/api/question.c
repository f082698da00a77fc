#include "runtime/api/question.h"

#include <string.h>

#include "runtime/session/positions.h"
#include "runtime/text/spelling.h"

extern const Question solve_question, solve_lines_question, value_question, table_question,
    summary_question, compare_question, eval_question, period_question, guess_question,
    sweep_question, merge_question, plot_question, check_question, compile_question,
    outline_question, explain_question, graph_question, look_question, examples_question,
    manual_question, lines_question;
extern const Question edit_question, trial_question, source_question, names_question,
    syntax_question, prove_question, quotient_question;

extern const Question canonical_question, decode_question, cells_question;

static const Question *const questions[] = {
    &canonical_question, &solve_question,   &solve_lines_question, &value_question,
    &table_question,     &summary_question, &compare_question,     &eval_question,
    &period_question,    &guess_question,   &sweep_question,       &merge_question,
    &plot_question,      &check_question,   &compile_question,     &outline_question,
    &explain_question,   &graph_question,   &look_question,        &examples_question,
    &manual_question,    &lines_question,   &edit_question,        &trial_question,
    &source_question,    &names_question,   &syntax_question,      &prove_question,
    &quotient_question,  &decode_question,  &cells_question,
};

const Question *question_named(Pool *pool, const char *name) {
    Spelling spelling = spelling_begin(name);
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        if (strcmp(questions[i]->name, name) == 0) {
            return questions[i];
        }
        spelling_offer(&spelling, questions[i]->name);
    }
    fail(pool_context(pool), spelling_hint(pool, &spelling, NULL), "there is no question `%s`",
         name);
}

int64_t job_bound(Job *job) {
    return job_count(job, "to", 0, INT64_MAX - 1, -1);
}

const Query *job_query(Job *job) {
    static const char prefix[] = "let.";
    Study *study = &job->study;
    study->givens = (Givens){.store = study->store};
    for (const Option *option = NULL;
         (option = options_next(job->options, NULL, option)) != NULL;) {
        if (strncmp(option->name, prefix, strlen(prefix)) == 0) {
            Given given = {option->name + strlen(prefix),
                           option_value(study, &study->arena, option)};
            VEC_PUSH(study->pool, &study->givens.values, given);
        }
    }
    const char *text = job_text(job, "query");
    return text != NULL ? study_compile(&job->study, text) : NULL;
}

bool job_other_position(Job *job, const char *name, Value *position) {
    Study *study = &job->study;
    const Option *option = options_next(job->options, name, NULL);
    if (option == NULL) {
        return false;
    }
    Filling filling = {study, .pool = study->pool};
    for (; option != NULL; option = options_next(job->options, name, option)) {
        if (option->type == OPTION_TYPED) {
            position_give_typed(&filling, option->text);
        } else {
            position_give(&filling, option_value(study, &study->arena, option));
        }
    }
    *position = position_sum(&filling);
    return true;
}

Value job_position(Job *job) {
    Study *study = &job->study;
    Value position;
    if (!job_other_position(job, "position", &position) && !position_start(study, &position)) {
        fail(study->context,
             pool_printf(study->pool, "name one after the game, like %s, or add `def start = ...`",
                         position_sample(study->pool, study_main_kind(study))),
             "no position is named, and %s has no `start`", study->source->name);
    }
    return position;
}

Formulas *job_formulas(Job *job) {
    return formulas_of(session_solver(job->study.session));
}
