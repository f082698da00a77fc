#include "runtime/analysis/play/lookup.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "runtime/analysis/play/parts.h"
#include "runtime/base/integers.h"
#include "runtime/solve/moves/moves.h"

enum { LOOKUP_WORK = 10000000, LEAST_WORK = 50000, LABELS_READ = 20000, MOST_FOUND = 20 };
enum { LABEL_WORK = 500 };

#define DIGITS "0123456789"

typedef struct {
    Solver *solver;
    Pool *pool;
    Arena arena;
    Value game;
    VEC(Move) moves;
    bool is_complete;
    bool is_exact; /* parts with no move count too */
    /* The part in hand, and what it should become. */
    Solution found;
    Value wanted;
    Numbers numbers;
} Lookup;

static Value essence(Lookup *lookup, Value game) {
    return parts_sorted(&lookup->arena, lookup->is_exact
                                            ? game
                                            : parts_alive(lookup->solver, &lookup->arena, game));
}

static bool lead_to_one_game(Lookup *lookup, const Move *one, const Move *other) {
    size_t mark = arena_mark(&lookup->arena);
    bool are_equal =
        parts_equal(essence(lookup, game_after_move(&lookup->arena, lookup->game, one)),
                    essence(lookup, game_after_move(&lookup->arena, lookup->game, other)));
    arena_release(&lookup->arena, mark);
    return are_equal;
}

/* Of two ways to one game, anyone would take the one that scores more. */
static void add_unless_known(Lookup *lookup, Move move) {
    if (lookup->moves.count == MOST_FOUND) {
        lookup->is_complete = false;
        return;
    }
    for (size_t i = 0; i < lookup->moves.count; i++) {
        Move *known = &lookup->moves.items[i];
        context_spend(lookup->solver->context, game_size(lookup->game));
        if (lead_to_one_game(lookup, known, &move)) {
            *known = move.score > known->score ? move : *known;
            return;
        }
    }
    VEC_PUSH(lookup->pool, &lookup->moves, move);
}

static bool gives_wanted(void *data, const Move *move) {
    Lookup *lookup = data;
    size_t mark = arena_mark(&lookup->arena);
    context_spend(lookup->solver->context, 10);
    bool gives = parts_equal(essence(lookup, move->result), lookup->wanted);
    arena_release(&lookup->arena, mark);
    return gives;
}

static void try_all(void *data) {
    Lookup *lookup = data;
    moves_find(lookup->solver, lookup->pool, &lookup->found, SIZE_MAX, gives_wanted, lookup);
}

static void try_guesses(void *data) {
    Lookup *lookup = data;
    moves_try_likely(lookup->solver, lookup->pool, &lookup->found, gives_wanted, lookup,
                     likely_by_result, &lookup->numbers);
}

/* What each part gets of a total. */
static int64_t share_of(const Lookup *lookup, int64_t total) {
    return total / larger(game_size(lookup->game), 1);
}

static bool finishes(Lookup *lookup, Task task) {
    int64_t work = larger(share_of(lookup, LOOKUP_WORK), LEAST_WORK);
    return context_finishes(lookup->solver->context, work, task, lookup);
}

static void look_in_part(Lookup *lookup, int64_t part, Value wanted) {
    lookup->found = (Solution){.game = value_position(game_part(lookup->game, part))};
    lookup->wanted = wanted;
    lookup->numbers = numbers_in(lookup->solver->machine, wanted);
    if (!finishes(lookup, try_all)) {
        lookup->is_complete = false;
        finishes(lookup, try_guesses);
    }
    for (size_t i = 0; i < lookup->found.moves.count; i++) {
        lookup->found.moves.items[i].part = part;
        add_unless_known(lookup, lookup->found.moves.items[i]);
    }
}

/* Takes the result for the whole game and, unless it has to be exact, for one part's too. */
static void look_in_parts(Lookup *lookup, Position from, Value result) {
    Value nothing = value_game(&lookup->arena, NULL, 0);
    Value whole = essence(lookup, lookup->game);
    result = essence(lookup, result);
    for (int64_t part = 0; part < game_size(lookup->game); part++) {
        Position position = game_part(lookup->game, part);
        size_t mark = arena_mark(&lookup->arena);
        context_spend(lookup->solver->context, game_size(lookup->game));
        Value rest = nothing;
        Value wanted = nothing;
        if (!parts_is_first(lookup->game, part) || (from != NO_POSITION && from != position) ||
            !parts_subtract(&lookup->arena, whole, value_position(position), &rest)) {
            continue;
        }
        if (from == NO_POSITION && parts_subtract(&lookup->arena, result, rest, &wanted)) {
            look_in_part(lookup, part, wanted);
        }
        if (from != NO_POSITION || (!lookup->is_exact && game_size(rest) > 0)) {
            look_in_part(lookup, part, result);
        }
        arena_release(&lookup->arena, mark);
    }
}

MoveList lookup_result(Solver *solver, Pool *pool, Value game, Position from, Value result) {
    Lookup lookup = {solver, pool, arena_new(pool), game, .is_complete = true, .is_exact = true};
    look_in_parts(&lookup, from, result);
    if (lookup.moves.count == 0) {
        lookup.is_exact = false;
        look_in_parts(&lookup, from, result);
    }
    return (MoveList){lookup.moves.items, lookup.moves.count, lookup.is_complete};
}

static Numbers numbers_in_label(const char *label) {
    Numbers numbers = {0};
    while (*(label += strcspn(label, DIGITS)) != '\0' && numbers.count < MOST_NUMBERS) {
        numbers.items[numbers.count++] = strtoll(label, NULL, 10);
        label += strspn(label, DIGITS);
    }
    return numbers;
}

/* Any move will do, but writing its label is work. */
static bool is_affordable(void *data, const Move *move __attribute__((unused))) {
    context_spend(((Lookup *)data)->solver->context, LABEL_WORK);
    return true;
}

static void try_counts(void *data) {
    Lookup *lookup = data;
    moves_try_likely(lookup->solver, lookup->pool, &lookup->found, is_affordable, lookup,
                     likely_by_count, &lookup->numbers);
}

static void add_labelled(Lookup *lookup, int64_t part, const Move *moves, size_t count,
                         const char *label) {
    for (size_t i = 0; i < count; i++) {
        Move move = moves[i];
        move.part = part;
        if (move.label != NULL && strcasecmp(move.label, label) == 0) {
            add_unless_known(lookup, move);
        }
    }
}

MoveList lookup_label(Solver *solver, Pool *pool, Value game, const char *label) {
    Lookup lookup = {solver,
                     pool,
                     arena_new(pool),
                     game,
                     .is_complete = true,
                     .numbers = numbers_in_label(label)};
    size_t share = (size_t)larger(share_of(&lookup, LABELS_READ), 1);
    for (int64_t part = 0; part < game_size(game); part++) {
        lookup.found = (Solution){.game = value_position(game_part(game, part))};
        MoveList own = solver_list_moves(solver, pool, lookup.found.game, share);
        add_labelled(&lookup, part, own.items, own.count, label);
        if (!own.is_complete) {
            lookup.is_complete = false;
            finishes(&lookup, try_counts);
            add_labelled(&lookup, part, lookup.found.moves.items, lookup.found.moves.count, label);
        }
    }
    return (MoveList){lookup.moves.items, lookup.moves.count, lookup.is_complete};
}
