/* How long a game without cycles lasts, under normal or misère play. */
#include "runtime/base/integers.h"
#include "runtime/solve/convention.h"
#include "runtime/solve/search/whole.h"

/* The winner hurries to a lost position; the loser delays. */
static int64_t remoteness_from_options(const Solver *solver, const int64_t *values,
                                       const int64_t *scores __attribute__((unused)),
                                       size_t count) {
    int64_t quickest_win = INT64_MAX;
    int64_t slowest = -1;
    for (size_t i = 0; i < count; i++) {
        if (remoteness_is_lost(values[i], is_misere_play(solver->table))) {
            quickest_win = smaller(quickest_win, values[i]);
        }
        slowest = larger(slowest, values[i]);
    }
    return 1 + (quickest_win != INT64_MAX ? quickest_win : slowest);
}

int64_t acyclic_remoteness(Solver *solver, Value game) {
    if (solver->remoteness == NULL) {
        solver->remoteness = whole_new(solver, remoteness_from_options);
    }
    return whole_value(solver->remoteness, game);
}
