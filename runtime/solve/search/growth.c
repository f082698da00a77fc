#include "runtime/solve/search/growth.h"

#include "runtime/base/integers.h"
#include "runtime/position/print.h"
#include "runtime/solve/moves/numbers.h"

enum { SUSPICIOUS_DEPTH = 500, SUSPICIOUS_LENGTH = 1000, STRETCHES = 8 };
enum { LONGEST_GROWTH = 10000000, OPTIONS_PER_MOVE = 4, LOOK_AHEAD = 1000, LOOK_WORK = 100000 };

/* Where the path would be if it went on in the same way for far longer. */
typedef struct {
    Solver *solver;
    Position first, last;
    bool can_move;
} Horizon;

static void look_ahead(void *data) {
    Horizon *horizon = data;
    Solver *solver = horizon->solver;
    const Kind *kind = store_kind(solver->store, horizon->last);
    Value from[MAX_FIELDS];
    Value to[MAX_FIELDS];
    store_fields(solver->store, horizon->first, &solver->machine->scratch, from);
    store_fields(solver->store, horizon->last, &solver->machine->scratch, to);
    for (size_t i = 0; i < kind->field_count; i++) {
        if (to[i].type == VALUE_INTEGER) {
            Wide far = to[i].integer + ((Wide)to[i].integer - from[i].integer) * LOOK_AHEAD;
            to[i].integer = far == (int64_t)far ? (int64_t)far : to[i].integer;
        }
    }
    Position position = NO_POSITION;
    horizon->can_move =
        machine_build(solver->machine, kind, to, &position) && solver_can_move(solver, position);
}

/* A game that counts up to a goal is only large. */
static bool has_end_in_sight(Solver *solver, Value first, Value last) {
    Horizon horizon = {solver, game_part(first, 0), game_part(last, 0), false};
    return position_kind_index(horizon.first) == position_kind_index(horizon.last) &&
           context_attempt(solver->context, LOOK_WORK, look_ahead, &horizon) != ATTEMPT_GAVE_UP &&
           !horizon.can_move;
}

static bool keeps_growing(Solver *solver, size_t depth, GameAtDepth game_at, void *data) {
    uint64_t size = 0;
    for (size_t i = 0; i <= STRETCHES; i++) {
        Value game = game_at(data, (depth - 1) / STRETCHES * i);
        uint64_t later = numbers_in(solver->machine, game).size;
        if (later <= size && i > 0) {
            return false;
        }
        size = later;
    }
    return true;
}

static void suspect_growth(Solver *solver, size_t depth, Value first, Value last) {
    Pool *pool = pool_new(solver->pool);
    context_suspect(solver->context, "the positions keep growing: %zu moves lead from %s to %s",
                    depth - 1, value_string(pool, solver->store, first, PRINT_BRIEF),
                    value_string(pool, solver->store, last, PRINT_BRIEF));
    pool_free(pool);
}

/* A list that grows costs the square of its length, and so has to be stopped far sooner. */
static bool has_gone_too_far(size_t depth, size_t options, int64_t added) {
    return depth >= SUSPICIOUS_DEPTH &&
           ((Wide)depth * (1 + larger(added, 0) / 2) > LONGEST_GROWTH ||
            options / OPTIONS_PER_MOVE > LONGEST_GROWTH);
}

void growth_review(Solver *solver, size_t depth, size_t options, GameAtDepth game_at, void *data) {
    if (depth <= STRETCHES) {
        return;
    }
    context_suspect(solver->context, "%s", ""); /* what an earlier review saw may have passed */
    size_t mark = arena_mark(&solver->machine->scratch);
    Value first = game_at(data, 0);
    Value last = game_at(data, depth - 1);
    int64_t added =
        numbers_in(solver->machine, last).length - numbers_in(solver->machine, first).length;
    /* A list that doubles fills the memory within a few dozen moves. */
    if ((depth >= SUSPICIOUS_DEPTH || added >= SUSPICIOUS_LENGTH) &&
        keeps_growing(solver, depth, game_at, data) && game_size(last) > 0 &&
        !has_end_in_sight(solver, first, last)) {
        suspect_growth(solver, depth, first, last);
        if (has_gone_too_far(depth, options, added)) {
            context_stop_runaway(solver->context,
                                 store_kind(solver->store, game_part(last, 0))->span,
                                 "make each move smaller, or bound the position with `if`");
        }
    }
    arena_release(&solver->machine->scratch, mark);
}
