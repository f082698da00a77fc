#include "runtime/solve/growth.h"

#include "runtime/core/integers.h"
#include "runtime/core/print.h"
#include "runtime/solve/numbers.h"

enum { SUSPICIOUS_DEPTH = 500, SUSPICIOUS_LENGTH = 1000, STRETCHES = 8, LONGEST_GROWTH = 10000000 };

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

static void report_growth(Solver *solver, size_t depth, Value first, Value last, int64_t added) {
    Pool *pool = pool_new(solver->pool);
    context_suspect(solver->context, "the positions keep growing: %zu moves lead from %s to %s",
                    depth - 1, value_string(pool, solver->store, first, PRINT_BRIEF),
                    value_string(pool, solver->store, last, PRINT_BRIEF));
    pool_free(pool);
    /* A list that grows costs the square of its length, and so has to be stopped far sooner. */
    if (depth >= SUSPICIOUS_DEPTH && (Wide)depth * (1 + larger(added, 0) / 2) > LONGEST_GROWTH &&
        game_size(last) > 0) {
        context_stop_runaway(solver->context, store_kind(solver->store, game_part(last, 0))->span,
                             "make each move smaller, or bound the position with `if`");
    }
}

void growth_review(Solver *solver, size_t depth, GameAtDepth game_at, void *data) {
    if (depth <= STRETCHES) {
        return;
    }
    size_t mark = arena_mark(&solver->machine->scratch);
    Value first = game_at(data, 0);
    Value last = game_at(data, depth - 1);
    int64_t added =
        numbers_in(solver->machine, last).length - numbers_in(solver->machine, first).length;
    /* A list that doubles fills the memory within a few dozen moves. */
    if ((depth >= SUSPICIOUS_DEPTH || added >= SUSPICIOUS_LENGTH) &&
        keeps_growing(solver, depth, game_at, data)) {
        report_growth(solver, depth, first, last, added);
    }
    arena_release(&solver->machine->scratch, mark);
}
