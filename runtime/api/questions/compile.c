/* The transition table, and the solver of each kind. */
#include "runtime/api/question.h"
#include "runtime/report/answers/kind.h"
#include "runtime/report/answers/setup.h"
#include "runtime/report/json.h"

typedef struct {
    Setup setup;
    CompiledKind *kinds;
} Compiled;

static const char *list_code(Study *study, const Function *function) {
    Text text = text_new(study->pool);
    session_disassemble(study->session, &text, function);
    return text_string(&text);
}

static CompiledKind describe_kind(Study *study, const Kind *kind) {
    CompiledKind compiled = {.kind = kind,
                             .plan = solver_plan(session_solver(study->session), study->pool, kind),
                             .guard_code = kind->guard ? list_code(study, kind->guard) : NULL,
                             .rule_code = POOL_ARRAY(study->pool, const char *, kind->rule_count)};
    compiled.backend = session_backend(study->session, kind, &compiled.plan);
    for (size_t i = 0; i < kind->rule_count; i++) {
        compiled.rule_code[i] = list_code(study, kind->rules[i].options);
    }
    return compiled;
}

/* A plan's reasons belong to its solver, so the answer needs one of its own. */
static void *ask(Job *job) {
    Study *study = &job->study;
    study_take_copy(study);
    Compiled *compiled = POOL_NEW(study->pool, Compiled);
    compiled->setup = params_in_force(study);
    compiled->kinds = POOL_ARRAY(study->pool, CompiledKind, study->table->kind_count);
    for (size_t i = 0; i < study->table->kind_count; i++) {
        compiled->kinds[i] = describe_kind(study, &study->table->kinds[i]);
    }
    return compiled;
}

static void render(const void *answer, const Rendering *to) {
    const Compiled *compiled = answer;
    size_t count = compiled->setup.table->kind_count;
    if (to->format != FORMAT_JSON) {
        report_setup(to->out, to->store, &compiled->setup);
        for (size_t i = 0; i < count; i++) {
            output_byte(to->out, '\n');
            report_kind(to->out, to->pool, &compiled->kinds[i]);
        }
        return;
    }
    output_byte(to->out, '{');
    report_setup_json(to->out, to->store, &compiled->setup);
    json_key(to->out, "kinds");
    output_byte(to->out, '[');
    for (size_t i = 0; i < count; i++) {
        json_item(to->out);
        report_kind_json(to->out, &compiled->kinds[i]);
    }
    output_add(to->out, "]}");
}

const Question compile_question = {"compile", .ask = ask, .render = render};
