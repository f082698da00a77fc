/* A multiset of values that knows its mex. Above the counts stands a tree of bits, 64 to a node:
 * a leaf is set if its value is present, and any other bit if all below it are. */
#ifndef GRUNDY_SOLVE_HEAP_KERNELS_TALLY_H
#define GRUNDY_SOLVE_HEAP_KERNELS_TALLY_H

#include "runtime/base/pool.h"

enum { TALLY_LEVELS = 6 };

/* All zeros is an empty one with no room. */
typedef struct {
    uint32_t *counts;
    uint64_t *levels[TALLY_LEVELS]; /* the leaves first */
    int depth;
    size_t capacity; /* every value, and the mex, must be below this */
} Tally;

/* Makes the capacity exceed `value`. */
void tally_grow(Pool *pool, Tally *tally, size_t value);

static inline void tally_set_bit(Tally *tally, size_t index) {
    for (int level = 0; level < tally->depth; level++, index /= 64) {
        uint64_t *word = &tally->levels[level][index / 64];
        *word |= UINT64_C(1) << index % 64;
        if (*word != UINT64_MAX) {
            return;
        }
    }
}

static inline void tally_add(Tally *tally, uint32_t value) {
    if (tally->counts[value]++ == 0) {
        tally_set_bit(tally, value);
    }
}

static inline void tally_remove(Tally *tally, uint32_t value) {
    bool changed = --tally->counts[value] == 0;
    for (int level = 0; changed && level < tally->depth; level++, value /= 64) {
        uint64_t *word = &tally->levels[level][value / 64];
        changed = *word == UINT64_MAX;
        *word &= ~(UINT64_C(1) << value % 64);
    }
}

static inline uint32_t tally_mex(const Tally *tally) {
    size_t index = 0;
    for (int level = tally->depth - 1; level >= 0; level--) {
        index = 64 * index + (size_t)__builtin_ctzll(~tally->levels[level][index]);
    }
    return (uint32_t)index;
}

#endif
