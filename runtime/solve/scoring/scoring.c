/* Scoring play: each move earns points, and each player wants the greatest lead at the end. */
#include "runtime/base/integers.h"
#include "runtime/solve/convention.h"
#include "runtime/solve/fill/fill.h"
#include "runtime/solve/moves/moves.h"
#include "runtime/solve/search/whole.h"

/* The mover's lead: these points, less the lead that the opponent can then force. */
static int64_t lead_after(const Solver *solver, int64_t score, int64_t margin) {
    int64_t lead = 0;
    if (__builtin_sub_overflow(score, margin, &lead)) {
        fail(solver->context, "make the scores smaller",
             "overflow: a total of scores does not fit in 64 bits");
    }
    return lead;
}

static int64_t margin_from_options(const Solver *solver, const int64_t *values,
                                   const int64_t *scores, size_t count) {
    int64_t best = count == 0 ? 0 : INT64_MIN;
    for (size_t i = 0; i < count; i++) {
        best = larger(best, lead_after(solver, scores[i], values[i]));
    }
    return best;
}

typedef struct {
    Solver *solver;
    Value game;
    int64_t margin;
} Wanted;

static void search_for_margin(void *data) {
    Wanted *wanted = data;
    wanted->margin = whole_value(wanted->solver->margins, wanted->game);
}

int64_t scoring_margin(Solver *solver, Value game) {
    if (!is_scoring_play(solver->table)) {
        fail(solver->context, "give a move `scores`, or ask for winning(...)",
             "no move of this game scores, so it has no margin");
    }
    if (solver->margins == NULL) {
        solver->margins = whole_new(solver, margin_from_options);
    }
    Wanted wanted = {solver, .game = game};
    uint32_t cell = fill_or_search(solver, game, (FillSearch){search_for_margin, .data = &wanted});
    return cell != 0 ? cell - MARGIN_BIAS : wanted.margin;
}

_Noreturn static void refuse(Solver *solver, const char *what) {
    fail(solver->context, "it has a margin: the lead that the player to move can force",
         "a game with `scores` has no %s", what);
}

static Smith no_value(Solver *solver, Arena *arena __attribute__((unused)),
                      Value game __attribute__((unused))) {
    refuse(solver, "Sprague-Grundy value");
}

static Outcome no_outcome(Solver *solver, Value game __attribute__((unused))) {
    refuse(solver, "winning or losing positions");
}

static int64_t no_remoteness(Solver *solver, Value game __attribute__((unused))) {
    refuse(solver, "remoteness");
}

typedef struct {
    Solver *solver;
    const Solution *solution;
    Arena arena;
} Choice;

static bool is_best(void *data, const Move *move) {
    Choice *choice = data;
    arena_release(&choice->arena, 0);
    Value after = game_after_move(&choice->arena, choice->solution->game, move);
    return lead_after(choice->solver, move->score, scoring_margin(choice->solver, after)) ==
           choice->solution->margin;
}

static void solve(Solver *solver, Pool *pool, Solution *solution, SolveRequest request) {
    if (request.outcome_only) {
        no_outcome(solver, solution->game);
    }
    solution->has_margin = true;
    solution->margin = scoring_margin(solver, solution->game);
    Choice choice = {solver, solution, arena_new(pool)};
    moves_find(solver, pool, solution, request.move_limit, is_best, &choice);
}

const Convention scoring_play = {.value = no_value,
                                 .outcome = no_outcome,
                                 .remoteness = no_remoteness,
                                 .solve = solve,
                                 .method = "memoised minimax",
                                 .reason = "moves score, so a sum is searched as a whole"};
