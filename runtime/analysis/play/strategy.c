#include "runtime/analysis/play/strategy.h"

#include "runtime/base/integers.h"
#include "runtime/solve/moves/moves.h"
#include "runtime/solve/statements/samples.h"

enum { REMOTENESS_WORK = 20000000, SIZING_WORK = 500000, WINS_COMPARED = 10 };

typedef struct {
    Solver *solver;
    Pool *pool;
    Arena arena;
    Advice *advice;
    Solution found;
    Wide best_growth; /* among the moves found */
} Adviser;

/* By remoteness. */

static void measure(void *data) {
    const Adviser *adviser = data;
    adviser->advice->remoteness = solver_remoteness(adviser->solver, adviser->found.game);
}

/* Whether winning or losing, the best move is one that shortens the game by exactly one. */
static bool is_next_step(void *data, const Move *move) {
    Adviser *adviser = data;
    Solver *solver = adviser->solver;
    if (adviser->found.moves.count > 0) {
        return true; /* which ends the search, since the list is full */
    }
    arena_release(&adviser->arena, 0);
    Value after = game_after_move(&adviser->arena, adviser->found.game, move);
    return (!is_loopy_play(solver->table) || solver_outcome(solver, after) != OUTCOME_D) &&
           solver_remoteness(solver, after) == adviser->advice->remoteness - 1;
}

static bool choose_by_remoteness(Adviser *adviser) {
    if (attempt_ahead(adviser->solver->context, REMOTENESS_WORK, measure, adviser) !=
        ATTEMPT_DONE) {
        return false;
    }
    moves_find(adviser->solver, adviser->pool, &adviser->found, 1, is_next_step, adviser);
    adviser->advice->move = adviser->found.moves.items[0];
    return true;
}

/* By size: a game written with larger numbers is likely to last longer. */

static Wide growth(const Adviser *adviser, const Move *move) {
    Machine *machine = adviser->solver->machine;
    Value part = value_position(game_part(adviser->found.game, move->part));
    return (Wide)numbers_in(machine, move->result).size - numbers_in(machine, part).size;
}

static void choose_smallest_win(const Adviser *adviser) {
    Advice *advice = adviser->advice;
    for (size_t i = 1; i < advice->solution.moves.count; i++) {
        const Move *move = &advice->solution.moves.items[i];
        if (growth(adviser, move) < growth(adviser, &advice->move)) {
            advice->move = *move;
        }
    }
}

static bool is_largest_yet(void *data, const Move *move) {
    Adviser *adviser = data;
    Wide own = growth(adviser, move);
    if (adviser->found.moves.count > 0 && own <= adviser->best_growth) {
        return false;
    }
    adviser->best_growth = own;
    return true;
}

static void size_landmarks(void *data) {
    Adviser *adviser = data;
    moves_try_likely(adviser->solver, adviser->pool, &adviser->found, is_largest_yet, adviser,
                     likely_landmarks, NULL);
}

static void size_all(void *data) {
    Adviser *adviser = data;
    moves_find(adviser->solver, adviser->pool, &adviser->found, SIZE_MAX, is_largest_yet, adviser);
}

static void choose_largest(Adviser *adviser) {
    Solver *solver = adviser->solver;
    const Solution *found = &adviser->found;
    attempt_ahead(solver->context, SIZING_WORK, size_landmarks, adviser);
    attempt_ahead(solver->context, SIZING_WORK, size_all, adviser);
    adviser->advice->move = found->moves.count > 0
                                ? found->moves.items[found->moves.count - 1]
                                : solver_list_moves(solver, adviser->pool, found->game, 1).items[0];
}

static bool lacks_a_move(const Solution *solution) {
    return solution->outcome == OUTCOME_N && solution->moves.count == 0;
}

/* Formulas ration their hunt for moves, and a long game would use the ration up. So before giving
 * a win away, this hunts with a new ration, and then with the greater one for listing every move.
 */
static Solution solve_hard(Solver *solver, Formulas *formulas, Pool *pool, Value game) {
    static const size_t limits[] = {1, SIZE_MAX};
    Solution solution =
        formulas_solve(formulas, pool, game, (SolveRequest){.move_limit = WINS_COMPARED});
    for (size_t i = 0; i < COUNT_OF(limits) && lacks_a_move(&solution); i++) {
        solution = formulas_solve(formulas_new(pool, solver), pool, game,
                                  (SolveRequest){.move_limit = limits[i]});
    }
    return solution;
}

Advice strategy_advise(Solver *solver, Formulas *formulas, Pool *pool, Value game) {
    Advice advice = {.solution = solve_hard(solver, formulas, pool, game)};
    const Solution *solution = &advice.solution;
    Adviser adviser = {solver, pool, arena_new(pool), &advice, .found.game = game};
    bool has_end = !solution->has_margin && solution->outcome != OUTCOME_D;
    if (has_end && solution->grounds.basis != BASIS_FORMULA && choose_by_remoteness(&adviser)) {
        return advice;
    }
    if (solution->moves.count == 0) {
        advice.is_blind = lacks_a_move(solution);
        choose_largest(&adviser);
        return advice;
    }
    advice.move = solution->moves.items[0];
    if (has_end &&
        !is_loopy_play(solver->table)) { /* there, only the first is sure to make progress */
        choose_smallest_win(&adviser);
    }
    return advice;
}
