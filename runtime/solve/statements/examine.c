/* What `check` looks for besides claims: false statements, and rules that are probably slips. */
#include "runtime/position/kind.h"
#include "runtime/solve/statements/formula_trust.h"
#include "runtime/solve/statements/samples.h"
#include "runtime/solve/statements/symmetry.h"
#include "runtime/vm/legality.h"

enum { RULE_WORK = 100000, TOTAL_RULE_WORK = 3000000, LARGEST_POWER = 62 };

typedef struct {
    Solver *solver;
    Pool *pool;
    const Kind *kind;
    Position model;
    Diagnostics *findings;
    /* The statement being tested. */
    FormulaSort sort;
    int64_t tested;
    /* The rule being watched. */
    const Rule *rule;
    Position position;
    bool has_applied;
    Position negative_part, negative_in;
} Examination;

static bool note_move(void *data, const Value *values __attribute__((unused)),
                      const Value *variables __attribute__((unused))) {
    Examination *examination = data;
    examination->has_applied = true;
    return examination->rule->adds_games;
}

static void note_cancel(void *data, const Kind *kind, const Value *fields) {
    Examination *examination = data;
    Machine *machine = examination->solver->machine;
    if (examination->negative_part == NO_POSITION && examination->rule->adds_games &&
        legality_negative_field(machine, kind, fields) != NULL) {
        examination->negative_part = store_position(machine->store, kind, fields);
        examination->negative_in = examination->position;
    }
}

static void run_rule(void *data) {
    Examination *examination = data;
    Machine *machine = examination->solver->machine;
    Value fields[MAX_FIELDS];
    store_fields(machine->store, examination->position, &machine->scratch, fields);
    machine_visit(machine, examination->rule->described, fields, NULL, note_move, examination);
}

static void warn(Examination *examination, const char *message, const char *hint) {
    Diagnostic warning = {true, examination->rule->span, message, .hint = hint};
    VEC_PUSH(examination->pool, examination->findings, warning);
}

/* A rule that could not be run to its end might have applied, so it draws no warning. */
static void watch_rule(Examination *examination, const Rule *rule, Positions samples) {
    Solver *solver = examination->solver;
    Machine *machine = solver->machine;
    examination->rule = rule;
    examination->has_applied = false;
    examination->negative_part = NO_POSITION;
    int64_t deadline = context_work_done(solver->context) + TOTAL_RULE_WORK;
    size_t mark = arena_mark(&machine->scratch);
    size_t finished = 0;
    for (size_t i = 0; i < samples.count && context_work_done(solver->context) < deadline; i++) {
        examination->position = samples.items[i];
        finished +=
            attempt_ahead(solver->context, RULE_WORK, run_rule, examination) == ATTEMPT_DONE;
        arena_release(&machine->scratch, mark);
    }
    if (!examination->has_applied && finished * 2 > samples.count) {
        warn(examination,
             pool_printf(examination->pool, "this move never applies in the %zu position%s tried",
                         finished, finished == 1 ? "" : "s"),
             "check its range and its `if`, and that its result is a legal position");
    }
    if (examination->has_applied && examination->negative_part != NO_POSITION) {
        warn(examination,
             pool_printf(examination->pool, "from %s, the negative part %s cancels the whole move",
                         solver_show(solver, examination->negative_in),
                         solver_show(solver, examination->negative_part)),
             "for a part that should be empty write max(0, ...); else narrow the range");
    }
}

/* A move such as "take 1000" needs a position larger than any sample. */
static void add_large_positions(Examination *examination, Positions *samples) {
    const Kind *kind = examination->kind;
    Store *store = examination->solver->store;
    if (kind_has_figure(kind) && examination->model != NO_POSITION &&
        position_kind_index(examination->model) == kind->index) {
        VEC_PUSH(examination->pool, samples, examination->model);
    }
    if (store->kinds[kind->index].plain_fields == 0 || kind->guard != NULL) {
        return;
    }
    for (int power = 9; power <= LARGEST_POWER; power++) {
        Value fields[MAX_FIELDS];
        for (size_t i = 0; i < kind->field_count; i++) {
            fields[i] = value_integer((INT64_C(1) << power) - 1);
        }
        VEC_PUSH(examination->pool, samples, store_position(store, kind, fields));
    }
}

typedef struct {
    Examination *examination;
    Positions samples;
} Watch;

static void watch_rules(void *data) {
    Watch *watch = data;
    const Kind *kind = watch->examination->kind;
    for (size_t i = 0; i < kind->rule_count; i++) {
        if (!kind->rules[i].from_code) {
            watch_rule(watch->examination, &kind->rules[i], watch->samples);
        }
    }
}

/* Enumeration invents text and figures that no real game has, so those need a model to go by. */
static bool samples_are_fair(const Examination *examination) {
    const Kind *kind = examination->kind;
    return examination->model != NO_POSITION ||
           !(kind_has_text(kind) || kind_has_field(kind, FIELD_GAME) || kind_has_figure(kind));
}

static void test_symmetries(void *data) {
    Examination *examination = data;
    examination->tested =
        samples_test(examination->solver, examination->kind, examination->model, symmetry_test);
}

static void test_formula(void *data) {
    Examination *examination = data;
    examination->tested =
        formula_test(examination->solver, examination->sort, examination->kind, examination->model);
}

static void test_statement(Examination *examination, Task test, const char *name, Span span) {
    Context *context = examination->solver->context;
    if (context_attempt(context, INT64_MAX, test, examination) == ATTEMPT_DONE) {
        if (examination->tested == 0) {
            const char *message = pool_printf(
                examination->pool,
                "this %s could not be tested: no small legal position of %s could be solved", name,
                examination->kind->name);
            VEC_PUSH(examination->pool, examination->findings,
                     (Diagnostic){true, span, message,
                                  .hint = "name a small position with `def start = ...`"});
        }
        return;
    }
    const Error *error = pool_copy(examination->pool, &context->error, 1, sizeof *error);
    Diagnostic finding = {false, error->span, error->message, error->hint[0] ? error->hint : NULL,
                          .detail = error->detail[0] ? error->detail : NULL};
    VEC_PUSH(examination->pool, examination->findings, finding);
}

static void find_model(void *data) {
    Examination *examination = data;
    Solver *solver = examination->solver;
    Value start = machine_global(solver->machine, solver->table->start);
    for (int64_t i = 0; value_is_game(start) && i < game_size(start); i++) {
        if (i == 0 || position_kind_index(game_part(start, i)) == examination->kind->index) {
            examination->model = game_part(start, i);
        }
    }
}

int64_t solver_examine(Solver *solver, Pool *pool, const Kind *kind, Diagnostics *findings) {
    Examination examination = {solver, pool, kind, NO_POSITION, .findings = findings};
    Machine *machine = solver->machine;
    if (solver->table->start >= 0) {
        context_attempt(solver->context, TOTAL_RULE_WORK, find_model, &examination);
    }
    if (kind->symmetry_count > 0) {
        test_statement(&examination, test_symmetries, "symmetry", kind->symmetries[0].span);
    }
    for (; examination.sort < FORMULA_SORTS; examination.sort++) {
        const Statement *formula = formula_of(kind, examination.sort);
        if (formula->function != NULL) {
            test_statement(&examination, test_formula, "formula", formula->span);
        }
    }
    Watch watch = {&examination, samples_of(solver, pool, kind, examination.model).positions};
    add_large_positions(&examination, &watch.samples);
    machine->watch_cancel = note_cancel;
    machine->watch_data = &examination;
    bool finished =
        !samples_are_fair(&examination) || context_try(solver->context, watch_rules, &watch);
    machine->watch_cancel = NULL;
    if (!finished) {
        context_rethrow(solver->context);
    }
    return (int64_t)watch.samples.count;
}
