/* A small number for each position, 0 until set. Each family of positions starts in a hash table
 * and moves to a plain array as soon as it fills enough of the box that its fields span. */
#ifndef GRUNDY_SOLVE_SEARCH_MEMO_H
#define GRUNDY_SOLVE_SEARCH_MEMO_H

#include "runtime/position/store.h"

typedef struct __attribute__((packed)) {
    Position position; /* 0 in an empty slot */
    uint32_t cell;
} MemoSlot;

typedef struct {
    /* The array covers the payloads with no bit in `outside`. */
    uint32_t *cells;
    uint64_t outside;
    int field_count, field_bits;
    uint64_t masks[MOST_PACKED_FIELDS];
    int shifts[MOST_PACKED_FIELDS];
    /* The hash table holds the others. */
    MemoSlot *slots;
    int slot_bits;
    size_t hashed, count;
    uint64_t seen, unseen; /* the bits set, and those clear, in some position of the hash table */
} MemoFamily;

typedef struct {
    Pool *pool;
    const Store *store;
    MemoFamily *families[FAMILY_COUNT];
} Memo;

Memo *memo_new(Pool *pool, const Store *store);

static inline size_t memo_index(const MemoFamily *family, Position position) {
    uint64_t index = position & family->masks[0];
    for (int i = 1; i < family->field_count; i++) {
        index |= (position & family->masks[i]) >> family->shifts[i];
    }
    return (size_t)index;
}

static inline MemoSlot *memo_slot(const MemoFamily *family, Position position) {
    uint64_t mixed = (position ^ position >> 27) * UINT64_C(0x9E3779B97F4A7C15);
    size_t at = (size_t)(mixed >> (64 - family->slot_bits));
    while (family->slots[at].position != position && family->slots[at].position != 0) {
        at = (at + 1) & (((size_t)1 << family->slot_bits) - 1);
    }
    return &family->slots[at];
}

static inline uint32_t memo_get(const Memo *memo, Position position) {
    const MemoFamily *family = memo->families[position >> PAYLOAD_BITS];
    if (UNLIKELY(family == NULL)) {
        return 0;
    }
    return (position & family->outside) == 0 ? family->cells[memo_index(family, position)]
                                             : memo_slot(family, position)->cell;
}

void memo_set_hashed(Memo *memo, Position position, uint32_t cell);

/* Cannot fail for a position that has been set before. */
static inline void memo_set(Memo *memo, Position position, uint32_t cell) {
    MemoFamily *family = memo->families[position >> PAYLOAD_BITS];
    if (family == NULL || (position & family->outside) != 0) {
        memo_set_hashed(memo, position, cell);
        return;
    }
    uint32_t *old = &family->cells[memo_index(family, position)];
    family->count += *old == 0;
    *old = cell;
}

#endif
