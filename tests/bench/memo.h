// A hash table from positions, which are never 0, to small values: linear probing, half full at
// most.
#ifndef GRUNDY_TESTS_BENCH_MEMO_H
#define GRUNDY_TESTS_BENCH_MEMO_H

#include "tests/bench/baseline.h"

// The value shares a word with the position, so a look-up touches one cache line.
enum { MEMO_VALUE_BITS = 8, MEMO_KEY_BITS = 64 - MEMO_VALUE_BITS, MEMO_VALUES = 256 };

typedef struct {
    uint64_t *slots;
    int bits;
    size_t used;
} Memo;

static inline Memo memo_new(int bits) {
    return (Memo){.slots = zeroed((size_t)1 << bits, sizeof(uint64_t)), .bits = bits};
}

static inline uint64_t *memo_slot(const Memo *memo, uint64_t key) {
    size_t at = key * UINT64_C(0x9E3779B97F4A7C15) >> (64 - memo->bits);
    while (memo->slots[at] && memo->slots[at] >> MEMO_VALUE_BITS != key) {
        at = (at + 1) & (((size_t)1 << memo->bits) - 1);
    }
    return &memo->slots[at];
}

// Returns -1 for a position that is not there.
static inline int memo_get(const Memo *memo, uint64_t key) {
    const uint64_t entry = *memo_slot(memo, key);
    return entry ? (int)(entry % MEMO_VALUES) : -1;
}

static inline void memo_put(Memo *memo, uint64_t key, int value) {
    *memo_slot(memo, key) = key << MEMO_VALUE_BITS | (uint64_t)value;
    const size_t size = (size_t)1 << memo->bits;
    if (++memo->used * 2 <= size) {
        return;
    }
    uint64_t *const old = memo->slots;
    memo->slots = zeroed(2 * size, sizeof(uint64_t));
    memo->bits++;
    for (size_t at = 0; at < size; at++) {
        if (old[at]) {
            *memo_slot(memo, old[at] >> MEMO_VALUE_BITS) = old[at];
        }
    }
    free(old);
}

#endif
