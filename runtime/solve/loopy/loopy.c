/* Loopy play. A lone position that never splits is solved by retrograde analysis, and any other
 * game by Smith's values. Where those say nothing, under misère play and about remoteness, the sum
 * is analysed as a whole. */
#include <stdlib.h>
#include <string.h>

#include "runtime/position/print.h"
#include "runtime/solve/convention.h"
#include "runtime/solve/loopy/retrograde.h"
#include "runtime/solve/loopy/smith.h"
#include "runtime/solve/loopy/sums.h"
#include "runtime/solve/moves/moves.h"

struct Loopy {
    PositionGraph *positions;
    SumGraph *sums;
    Labels *labels;
    Retrograde of_positions, of_sums;
};

static Loopy *loopy_of(Solver *solver) {
    if (solver->loopy == NULL) {
        Loopy *loopy = POOL_NEW(solver->pool, Loopy);
        loopy->positions = positions_new(solver);
        loopy->sums = sums_new(loopy->positions);
        loopy->labels = smith_new(loopy->positions);
        loopy->of_positions =
            (Retrograde){&loopy->positions->graph, .is_misere = is_misere_play(solver->table)};
        loopy->of_sums =
            (Retrograde){&loopy->sums->graph, .is_misere = is_misere_play(solver->table)};
        solver->loopy = loopy;
    }
    return solver->loopy;
}

/* Returns true, with its node, if the game is one position at most, and stays so. */
static bool is_lone(Loopy *loopy, Value game, NodeId *lone) {
    *lone = NOTHING_NODE;
    for (int64_t i = 0; i < game_size(game); i++) {
        NodeId node = positions_explore(loopy->positions, game_part(game, i));
        if (graph_edges(&loopy->positions->graph, node).count == 0) {
            continue;
        }
        if (*lone != NOTHING_NODE || loopy->positions->spots.items[node].reaches_split) {
            return false;
        }
        *lone = node;
    }
    return true;
}

static uint32_t moves_left(Loopy *loopy, Value game) {
    NodeId lone = NOTHING_NODE;
    return is_lone(loopy, game, &lone)
               ? retrograde_remoteness(&loopy->of_positions, lone)
               : retrograde_remoteness(&loopy->of_sums, sums_node(loopy->sums, game));
}

static bool goes_by_remoteness(Solver *solver, Value game) {
    NodeId lone = NOTHING_NODE;
    return is_misere_play(solver->table) || is_lone(loopy_of(solver), game, &lone);
}

static Outcome outcome_of_remoteness(const Solver *solver, uint32_t moves) {
    if (moves == ENDLESS) {
        return OUTCOME_D;
    }
    return remoteness_is_lost(moves, is_misere_play(solver->table)) ? OUTCOME_P : OUTCOME_N;
}

static SmithSum add_game(Loopy *loopy, SmithSum sum, Value game, int times) {
    for (int64_t i = 0; i < game_size(game); i++) {
        smith_add(loopy->labels, &sum, positions_explore(loopy->positions, game_part(game, i)),
                  times);
    }
    return sum;
}

static Smith loopy_value(Solver *solver, Arena *arena, Value game) {
    Loopy *loopy = loopy_of(solver);
    return smith_value(loopy->labels, arena, add_game(loopy, (SmithSum){0}, game, 1));
}

static Outcome loopy_outcome(Solver *solver, Value game) {
    Loopy *loopy = loopy_of(solver);
    return goes_by_remoteness(solver, game)
               ? outcome_of_remoteness(solver, moves_left(loopy, game))
               : smith_outcome(loopy->labels, add_game(loopy, (SmithSum){0}, game, 1));
}

static int64_t loopy_remoteness(Solver *solver, Value game) {
    if (loopy_outcome(solver, game) == OUTCOME_D) {
        fail(solver->context, "ask only where winning(...) or losing(...) is true",
             "%s is a draw, so it has no remoteness",
             value_string(solver->pool, solver->store, game, PRINT_BRIEF));
    }
    return moves_left(solver->loopy, game);
}

typedef struct {
    Solver *solver;
    Loopy *loopy;
    Solution *solution;
    Arena arena;
    bool by_remoteness;
    SmithSum sum; /* of the game, unless it goes by remoteness */
} Choice;

static Value part_moved(const Choice *choice, const Move *move) {
    return value_position(game_part(choice->solution->game, move->part));
}

static uint32_t moves_left_after(Choice *choice, const Move *move) {
    arena_release(&choice->arena, 0);
    return moves_left(choice->loopy, game_after_move(&choice->arena, choice->solution->game, move));
}

static bool keeps_outcome(void *data, const Move *move) {
    Choice *choice = data;
    Outcome wanted = choice->solution->outcome == OUTCOME_N ? OUTCOME_P : OUTCOME_D;
    if (choice->by_remoteness) {
        return outcome_of_remoteness(choice->solver, moves_left_after(choice, move)) == wanted;
    }
    SmithSum rest = add_game(choice->loopy, choice->sum, part_moved(choice, move), -1);
    return smith_outcome(choice->loopy->labels, add_game(choice->loopy, rest, move->result, 1)) ==
           wanted;
}

static int compare_ranks(const void *left, const void *right) {
    const Rank *a = left;
    const Rank *b = right;
    if (a->height != b->height) {
        return a->height < b->height ? -1 : 1;
    }
    if (a->value != b->value) {
        return a->value < b->value ? -1 : 1;
    }
    return (a->depth > b->depth) - (a->depth < b->depth);
}

/* The sums after two moves differ only in what each move makes and the other takes away. Returns
 * the ranks of those parts after `made`, increasing. */
static Rank *differing_ranks(Choice *choice, const Move *made, const Move *other, size_t *count) {
    Loopy *loopy = choice->loopy;
    int64_t size = game_size(made->result);
    Rank *ranks = ARENA_ARRAY(&choice->arena, Rank, (size_t)size + 1);
    *count = 0;
    for (int64_t i = 0; i <= size; i++) {
        Position part = i < size ? game_part(made->result, i) : part_moved(choice, other).position;
        Rank rank = smith_rank(loopy->labels, positions_explore(loopy->positions, part));
        if (rank.height > 0) {
            ranks[(*count)++] = rank;
        }
    }
    qsort(ranks, *count, sizeof *ranks, compare_ranks);
    return ranks;
}

static bool is_nearer_the_end(Choice *choice, const Move *move, const Move *other) {
    if (choice->by_remoteness) {
        return moves_left_after(choice, move) < moves_left_after(choice, other);
    }
    arena_release(&choice->arena, 0);
    size_t count = 0;
    size_t other_count = 0;
    const Rank *ranks = differing_ranks(choice, move, other, &count);
    const Rank *other_ranks = differing_ranks(choice, other, move, &other_count);
    while (count > 0 && other_count > 0) {
        int order = compare_ranks(&ranks[--count], &other_ranks[--other_count]);
        if (order != 0) {
            return order < 0;
        }
    }
    return other_count > 0;
}

/* A move to a lost position may only go round, so the one that is nearest the end is put first. */
static void find_winning_moves(Choice *choice, Pool *pool, size_t limit) {
    Solution *solution = choice->solution;
    moves_find(choice->solver, pool, solution, SIZE_MAX, keeps_outcome, choice);
    Move *moves = solution->moves.items;
    size_t best = 0;
    for (size_t i = 1; i < solution->moves.count; i++) {
        context_spend(choice->solver->context, 10);
        best = is_nearer_the_end(choice, &moves[i], &moves[best]) ? i : best;
    }
    if (best > 0) {
        Move first = moves[best];
        memmove(moves + 1, moves, best * sizeof *moves);
        moves[0] = first;
    }
    solution->moves_complete = solution->moves.count <= limit;
    solution->moves.count = solution->moves_complete ? solution->moves.count : limit;
}

static void add_values(Solver *solver, Pool *pool, Solution *solution) {
    size_t count = (size_t)game_size(solution->game);
    Arena arena = arena_new(pool);
    Smith *parts = POOL_ARRAY(pool, Smith, count);
    int64_t *numbers = POOL_ARRAY(pool, int64_t, count);
    for (size_t i = 0; i < count; i++) {
        parts[i] =
            loopy_value(solver, &arena, value_position(game_part(solution->game, (int64_t)i)));
        numbers[i] = parts[i].number;
    }
    solution->smith = loopy_value(solver, &arena, solution->game);
    solution->part_smiths = parts;
    solution->has_sg = solution->smith.set == NULL;
    solution->sg = solution->smith.number;
    solution->part_values = numbers;
}

static void loopy_solve(Solver *solver, Pool *pool, Solution *solution, SolveRequest request) {
    Choice choice = {solver, loopy_of(solver), solution, arena_new(pool),
                     .by_remoteness = goes_by_remoteness(solver, solution->game)};
    solution->outcome = loopy_outcome(solver, solution->game);
    solution->moves_complete = solution->outcome == OUTCOME_P;
    if (!request.outcome_only && !is_misere_play(solver->table)) {
        add_values(solver, pool, solution);
    }
    if (solution->outcome == OUTCOME_P || request.move_limit == 0) {
        return;
    }
    if (!choice.by_remoteness) {
        choice.sum = add_game(choice.loopy, choice.sum, solution->game, 1);
    }
    if (solution->outcome == OUTCOME_N) {
        find_winning_moves(&choice, pool, request.move_limit);
    } else {
        moves_find(solver, pool, solution, request.move_limit, keeps_outcome, &choice);
    }
}

const Convention loopy_play = {
    .value = loopy_value,
    .outcome = loopy_outcome,
    .remoteness = loopy_remoteness,
    .solve = loopy_solve,
    .method = "retrograde analysis",
    .reason = "the file is `loopy`, so every position that can be reached is visited"};
