/* Normal and misère play, in which every game ends and the last move decides it. */
#include "runtime/base/integers.h"
#include "runtime/solve/convention.h"
#include "runtime/solve/misere/misere.h"
#include "runtime/solve/moves/moves.h"
#include "runtime/solve/plan.h"
#include "runtime/solve/search/whole.h"

static Smith normal_value(Solver *solver, Arena *arena __attribute__((unused)), Value game) {
    Smith total = {0};
    for (int64_t i = 0; i < game_size(game); i++) {
        HEED_LIMITS(solver->context, i);
        total.number ^= plan_sg(solver, game_part(game, i));
    }
    return total;
}

/* The winner hurries to a lost position; the loser delays. */
static int64_t remoteness_from_options(const Solver *solver, const int64_t *values,
                                       const int64_t *scores __attribute__((unused)),
                                       size_t count) {
    int64_t quickest_win = INT64_MAX;
    int64_t slowest = -1;
    for (size_t i = 0; i < count; i++) {
        if (remoteness_is_lost(values[i], solver->table->is_misere)) {
            quickest_win = smaller(quickest_win, values[i]);
        }
        slowest = larger(slowest, values[i]);
    }
    return 1 + (quickest_win != INT64_MAX ? quickest_win : slowest);
}

static int64_t remoteness(Solver *solver, Value game) {
    if (solver->remoteness == NULL) {
        solver->remoteness = whole_new(solver, remoteness_from_options);
    }
    return whole_value(solver->remoteness, game);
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
                                .remoteness = remoteness,
                                .solve = normal_solve,
                                .outcome_period = sequence_outcome_period};

Misere *solver_misere(Solver *solver) {
    if (solver->misere == NULL) {
        solver->misere = misere_new(solver);
    }
    return solver->misere;
}

static Outcome misere_outcome(Solver *solver, Value game) {
    return misere_is_lost(solver_misere(solver), game) ? OUTCOME_P : OUTCOME_N;
}

static bool wins_in_misere(void *data, const Move *move) {
    return misere_is_lost_after(data, move->part, move->result);
}

static bool aim_in_misere(void *data, int64_t part, int64_t *sg) {
    return misere_winning_sg(data, part, sg);
}

static void misere_solve(Solver *solver, Pool *pool, Solution *solution, SolveRequest request) {
    solution->outcome = misere_outcome(solver, solution->game);
    solution->moves_complete = solution->outcome == OUTCOME_P;
    if (solution->outcome == OUTCOME_N && request.move_limit > 0) {
        misere_focus(solver->misere, solution->game);
        moves_find_within_reason(solver, pool, solution, request.move_limit, wins_in_misere,
                                 aim_in_misere, solver->misere);
    }
}

static bool misere_outcome_period(Solver *solver, const Kind *kind, int64_t last,
                                  PeriodReport *report) {
    return misere_period(solver_misere(solver), kind, last, report);
}

const Convention misere_play = {
    .value = normal_value,
    .outcome = misere_outcome,
    .remoteness = remoteness,
    .solve = misere_solve,
    .outcome_period = misere_outcome_period,
    .method = "misère solver",
    .reason = "tame parts are added by rule, and a sum with a wild part is searched as a whole"};
