/* Normal play: every game ends, and the player who cannot move loses. */
#include "runtime/solve/convention.h"
#include "runtime/solve/moves/moves.h"
#include "runtime/solve/plan.h"

Smith normal_value(Solver *solver, Arena *arena __attribute__((unused)), Value game) {
    Smith total = {0};
    for (int64_t i = 0; i < game_size(game); i++) {
        HEED_LIMITS(solver->context, i);
        total.number ^= plan_sg(solver, game_part(game, i));
    }
    return total;
}

static Outcome normal_outcome(Solver *solver, Value game) {
    return plan_has_value(solver, game, 0) ? OUTCOME_P : OUTCOME_N;
}

static bool any_part_can_stop_early(Solver *solver, Value game) {
    for (int64_t i = 0; i < game_size(game); i++) {
        if (plan_can_stop_early(solver, game_part(game, i))) {
            return true;
        }
    }
    return false;
}

static void normal_solve(Solver *solver, Pool *pool, Solution *solution, SolveRequest request) {
    if (request.outcome_only && any_part_can_stop_early(solver, solution->game)) {
        solution->outcome = normal_outcome(solver, solution->game);
        solution->moves_complete = solution->outcome == OUTCOME_P;
        return;
    }
    int64_t *values = POOL_ARRAY(pool, int64_t, (size_t)game_size(solution->game));
    for (int64_t i = 0; i < game_size(solution->game); i++) {
        HEED_LIMITS(solver->context, i);
        values[i] = plan_sg(solver, game_part(solution->game, i));
        solution->sg ^= values[i];
    }
    solution->has_sg = true;
    solution->part_values = values;
    solution->outcome = solution->sg == 0 ? OUTCOME_P : OUTCOME_N;
    solution->moves_complete = solution->sg == 0;
    if (solution->sg != 0 && request.move_limit > 0) {
        moves_find_winning(solver, pool, solution, request.move_limit);
    }
}

const Convention normal_play = {.value = normal_value,
                                .outcome = normal_outcome,
                                .remoteness = acyclic_remoteness,
                                .solve = normal_solve,
                                .outcome_period = sequence_outcome_period};
