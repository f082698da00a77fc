#include "runtime/solve/solver.h"

#include "runtime/base/wording.h"
#include "runtime/position/print.h"
#include "runtime/solve/convention.h"
#include "runtime/solve/misere/misere.h"
#include "runtime/solve/replay.h"
#include "runtime/solve/statements/symmetry.h"

static const Convention *const CONVENTIONS[] = {
    [PLAY_NORMAL] = &normal_play,      [PLAY_MISERE] = &misere_play,   [PLAY_LOOPY] = &loopy_play,
    [PLAY_LOOPY_MISERE] = &loopy_play, [PLAY_SCORING] = &scoring_play,
};

Solver *solver_new(Pool *pool, Machine *machine, SolverOptions options) {
    Solver *solver = POOL_NEW(pool, Solver);
    *solver = (Solver){pool,           machine->context, machine,
                       machine->store, machine->table,   .options = options};
    solver->convention = CONVENTIONS[machine->table->convention];
    solver->plans = POOL_ARRAY(pool, Plan *, machine->table->kind_count);
    solver->fills = POOL_ARRAY(pool, Fill *, machine->table->kind_count);
    for (size_t i = 0; i < machine->table->kind_count && !options.plain; i++) {
        solver->has_twins |= machine->table->kinds[i].likeness != LIKENESS_NONE;
    }
    return solver;
}

Solver *solver_plain_twin(Solver *solver) {
    if (solver->plain == NULL && !solver->options.plain) {
        solver->plain = solver_new(solver->pool, solver->machine, (SolverOptions){.plain = true});
    }
    return solver->options.plain ? solver : solver->plain;
}

const char *solver_show(Solver *solver, Position position) {
    return value_string(solver->pool, solver->store, value_position(position), PRINT_BRIEF);
}

/* A question, in the form that a replay needs, and room for any answer. */
typedef struct {
    Solver *solver;
    Value game;
    Arena *arena;
    Smith value;
    int64_t number;
    Value genus;
} Inquiry;

static inline void run(Solver *solver, Task task, void *data) {
    if (solver->has_twins) {
        replay_on_failure(solver, task, data);
    } else {
        task(data);
    }
}

static inline Inquiry inquire(Solver *solver, Task task, Arena *arena, Value game) {
    Inquiry inquiry = {solver, game, .arena = arena};
    run(solver, task, &inquiry);
    return inquiry;
}

static void find_value(void *data) {
    Inquiry *inquiry = data;
    inquiry->value =
        inquiry->solver->convention->value(inquiry->solver, inquiry->arena, inquiry->game);
}

static void find_outcome(void *data) {
    Inquiry *inquiry = data;
    inquiry->number = inquiry->solver->convention->outcome(inquiry->solver, inquiry->game);
}

static void find_remoteness(void *data) {
    Inquiry *inquiry = data;
    inquiry->number = inquiry->solver->convention->remoteness(inquiry->solver, inquiry->game);
}

static void find_margin(void *data) {
    Inquiry *inquiry = data;
    inquiry->number = scoring_margin(inquiry->solver, inquiry->game);
}

static void find_genus(void *data) {
    Inquiry *inquiry = data;
    inquiry->genus = misere_genus(solver_misere(inquiry->solver), inquiry->arena, inquiry->game);
}

Smith solver_value(Solver *solver, Arena *arena, Value game) {
    symmetry_insist_unrefuted(solver);
    return inquire(solver, find_value, arena, game).value;
}

int64_t solver_sg(Solver *solver, Value game) {
    Smith value = solver_value(solver, &solver->machine->scratch, game);
    if (value.set != NULL) {
        fail(solver->context,
             SENTENCE(solver->context,
                      "ask for winning(...) or losing(...); `{solve}` and `{table}` show ∞"),
             "the value of %s is ∞, which is not a number",
             value_string(solver->pool, solver->store, game, PRINT_BRIEF));
    }
    return value.number;
}

Outcome solver_outcome(Solver *solver, Value game) {
    symmetry_insist_unrefuted(solver);
    return (Outcome)inquire(solver, find_outcome, NULL, game).number;
}

int64_t solver_remoteness(Solver *solver, Value game) {
    return inquire(solver, find_remoteness, NULL, game).number;
}

int64_t solver_margin(Solver *solver, Value game) {
    return inquire(solver, find_margin, NULL, game).number;
}

static Value genus_of(Solver *solver, Value game) {
    if (is_scoring_play(solver->table)) {
        fail(solver->context, "ask for its margin(...)", "a game with `scores` has no genus");
    }
    return inquire(solver, find_genus, &solver->machine->scratch, game).genus;
}

Value solver_answer(Solver *solver, Measure question, Value game) {
    switch (question) {
    case MEASURE_SG:
        return value_integer(solver_sg(solver, game));
    case MEASURE_LOSING:
        return value_truth(solver_outcome(solver, game) == OUTCOME_P);
    case MEASURE_WINNING:
        return value_truth(solver_outcome(solver, game) == OUTCOME_N);
    case MEASURE_REMOTENESS:
        return value_integer(solver_remoteness(solver, game));
    case MEASURE_MARGIN:
        return value_integer(solver_margin(solver, game));
    default:
        return genus_of(solver, game);
    }
}

bool solver_is_plain(const Solver *solver) {
    return solver->options.plain;
}

bool solver_used_symmetry(const Solver *solver) {
    return solver->options.symmetries != NULL && solver->options.symmetries->were_used;
}

Grounds solver_take_grounds(Solver *solver) {
    Grounds grounds = solver->grounds;
    grounds.used_symmetry |= solver_used_symmetry(solver);
    solver->grounds = (Grounds){0};
    return grounds;
}

typedef struct {
    Solver *solver;
    Pool *pool;
    Solution *solution;
    SolveRequest request;
} Solving;

static void find_solution(void *data) {
    const Solving *solving = data;
    *solving->solution = (Solution){.game = solving->solution->game};
    solving->solver->convention->solve(solving->solver, solving->pool, solving->solution,
                                       solving->request);
}

Solution solver_solve(Solver *solver, Pool *pool, Value game, SolveRequest request) {
    symmetry_insist_unrefuted(solver);
    solver_take_grounds(solver);
    Solution solution = {.game = game};
    run(solver, find_solution, &(Solving){solver, pool, &solution, request});
    solution.grounds = solver_take_grounds(solver);
    return solution;
}

bool solver_outcome_period(Solver *solver, const Kind *kind, int64_t last, PeriodReport *report) {
    *report = (PeriodReport){0};
    return solver->convention->outcome_period != NULL &&
           solver->convention->outcome_period(solver, kind, last, report);
}
