/* The small heap that a proved period puts in the place of a huge one. */
#include "runtime/analysis/explain/explainer.h"
#include "runtime/base/integers.h"
#include "runtime/solve/plan.h"

/* A heap that could be counted by hand is better explained by its own options. */
enum { LEAST_HUGE_HEAP = 1000 };

const Reduction *reduction_find(Explainer *explainer, const Solution *solution) {
    Solver *solver = explainer->solver;
    if (solution->grounds.basis != BASIS_PERIOD || game_size(solution->game) != 1) {
        return NULL;
    }
    Position position = game_part(solution->game, 0);
    const Plan *plan = plan_for(solver, position);
    if (plan->heap == NULL || plan_heap_of(solver, position) < LEAST_HUGE_HEAP) {
        return NULL;
    }
    Reduction found = {.is_of_outcomes = is_misere_play(solver->table),
                       .heap = plan_heap_of(solver, position)};
    if (found.is_of_outcomes) {
        solver_outcome_period(solver, plan->kind, 0, &found.law);
    } else {
        found.law = heap_report(plan->heap);
    }
    if (found.law.status != PERIOD_PROVED) {
        return NULL;
    }
    found.turns =
        (found.heap - larger(found.law.preperiod, plan->shape.heap->first_heap)) / found.law.period;
    found.small_heap = found.heap - found.turns * found.law.period;
    Value field = value_integer(found.small_heap);
    if (found.turns <= 0 || !machine_build(solver->machine, plan->kind, &field, &found.small)) {
        return NULL;
    }
    return pool_copy(explainer->pool, &found, 1, sizeof found);
}
