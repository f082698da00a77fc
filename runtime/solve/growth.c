#include "runtime/solve/growth.h"

#include "runtime/core/integers.h"
#include "runtime/core/print.h"
#include "runtime/solve/numbers.h"

enum { SUSPICIOUS_DEPTH = 500, STRETCHES = 8, LONGEST_GROWTH = 10000000 };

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

static void report_growth(Solver *solver, size_t depth, Value first, Value last) {
    Pool *pool = pool_new(solver->pool);
    context_suspect(solver->context, "the positions keep growing: %zu moves lead from %s to %s",
                    depth - 1, value_string(pool, solver->store, first, PRINT_BRIEF),
                    value_string(pool, solver->store, last, PRINT_BRIEF));
    pool_free(pool);
    /* A list that grows costs the square of its length, and so has to be stopped far sooner. */
    int64_t added =
        numbers_in(solver->machine, last).length - numbers_in(solver->machine, first).length;
    if ((Wide)depth * (1 + larger(added, 0) / 2) > LONGEST_GROWTH && game_size(last) > 0) {
        context_stop_runaway(solver->context, store_kind(solver->store, game_part(last, 0))->span,
                             "make each move smaller, or bound the position with `if`");
    }
}

void growth_review(Solver *solver, size_t depth, GameAtDepth game_at, void *data) {
    size_t mark = arena_mark(&solver->machine->scratch);
    if (depth >= SUSPICIOUS_DEPTH && keeps_growing(solver, depth, game_at, data)) {
        report_growth(solver, depth, game_at(data, 0), game_at(data, depth - 1));
    }
    arena_release(&solver->machine->scratch, mark);
}
