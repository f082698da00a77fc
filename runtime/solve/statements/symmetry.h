/* A user's word that two positions are the same game: tested, and then used to solve only one. */
#ifndef GRUNDY_SOLVE_STATEMENTS_SYMMETRY_H
#define GRUNDY_SOLVE_STATEMENTS_SYMMETRY_H

#include "runtime/solve/state.h"

static inline bool symmetry_applies(const Solver *solver, Position position) {
    const SymmetryUse *use = solver->options.symmetries;
    return store_kind(solver->store, position)->symmetry_count > 0 && use != NULL &&
           !use->are_ignored;
}

/* Repeats the failure of symmetry_refute, if there has been one. */
static inline void symmetry_insist_unrefuted(Solver *solver) {
    if (UNLIKELY(solver->refutation != NULL)) {
        solver->context->error = *solver->refutation;
        context_rethrow(solver->context);
    }
}

/* Appends the other positions that the kind's symmetries name. The first call for a kind tests
 * them, and fails if one is false. */
void symmetry_images(Solver *solver, Position position, Pool *pool, Positions *images);

/* Fails if a symmetry of the position's kind is false for it, by plain search. */
void symmetry_test(Solver *solver, Position position);

/* Fails, now and from now on: the search has found a position to differ from its image. */
_Noreturn void symmetry_refute(Solver *solver, Position position, Position image);

#endif
