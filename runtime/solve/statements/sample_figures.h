/* Small boards and graphs, for samples.c. `random` is the state of its generator. */
#ifndef GRUNDY_SOLVE_STATEMENTS_SAMPLE_FIGURES_H
#define GRUNDY_SOLVE_STATEMENTS_SAMPLE_FIGURES_H

#include "runtime/value/figure.h"

static inline int64_t sample_below(uint64_t *random, int64_t limit) {
    *random = *random * UINT64_C(6364136223846793005) + 1442695040888963407U;
    return (int64_t)(*random >> 33) % limit;
}

/* With about as many cells as `size` has bits, or a few more. `other` is an earlier board of the
 * same position, or NULL: rules often want one board to lie within another, or outside it. */
Value sample_board(Arena *arena, uint64_t *random, int64_t size, const Figure *other);

/* Likewise. It has directions or weights only if `model` does, which may be NULL. */
Value sample_graph(Arena *arena, uint64_t *random, int64_t size, const Figure *model);

/* A part of a figure, as it lies, with at most about so many cells or vertices. With the same
 * `choice`, boards keep the same window. */
Value sample_part(Arena *arena, uint64_t choice, Value figure, int64_t most);

#endif
