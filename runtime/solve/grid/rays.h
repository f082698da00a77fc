/* A running set of values for each line of a ray.
 *
 * Invariant: when the table comes to x, the set of x's line holds the values of x - offset - k *
 * step for every k. Positions one step apart are a fixed distance apart in the layout, so that many
 * sets, used in rotation, serve all the lines that are still open. */
#ifndef GRUNDY_SOLVE_GRID_RAYS_H
#define GRUNDY_SOLVE_GRID_RAYS_H

#include <string.h>

#include "runtime/solve/grid/tables.h"

typedef struct {
    const Ray *ray;
    int64_t set_count, words;
    uint64_t *sets, *end; /* each is a count of its leading full words, and then the words */
    uint64_t *current;
    int64_t distance; /* of the offset, in the layout */
    /* In the row in hand, the least last field at which a line goes on, and gains a value. */
    int64_t continues_from, gains_from;
} RaySets;

RaySets ray_sets_new(const Box *box, const Ray *ray);
/* Makes each set at least this long, and ready for the row in hand. */
void ray_sets_begin_row(RaySets *sets, GridTable *table, int64_t words);

/* Moves on to `cell`, whose last field is `at`, and returns its set. */
static inline const uint64_t *ray_sets_next(RaySets *sets, const uint32_t *cell, int64_t at,
                                            int64_t *full_words) {
    uint64_t *slot = sets->current + 1 + sets->words;
    slot = slot == sets->end ? sets->sets : slot;
    sets->current = slot;
    if (UNLIKELY(at < sets->continues_from)) {
        memset(slot, 0, (size_t)(1 + sets->words) * sizeof *slot);
    }
    uint64_t *set = slot + 1;
    int64_t full = (int64_t)*slot;
    uint32_t value = at >= sets->gains_from ? cell[-sets->distance] : ILLEGAL_CELL;
    if (value != ILLEGAL_CELL &&
        UNLIKELY((set[value / 64] |= UINT64_C(1) << value % 64) == UINT64_MAX)) {
        while (set[full] == UINT64_MAX) {
            *slot = (uint64_t)++full;
        }
    }
    *full_words = full > *full_words ? full : *full_words;
    return set;
}

#endif
