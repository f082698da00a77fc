#include "runtime/base/intern.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { FIRST_SLOT_COUNT = 64, MOST_STRINGS = INT32_MAX };

static uint32_t hash_of_slot(uint64_t slot) {
    return (uint32_t)(slot >> 32);
}

typedef struct {
    const Interner *interner;
    uint64_t *slots;
    size_t count;
} Growth;

static void move_slots(void *data) {
    const Growth growth = *(Growth *)data;
    const Interner *interner = growth.interner;
    for (size_t i = 0; i < interner->slot_count; i++) {
        HEED_LIMITS(pool_context(interner->pool), i);
        uint64_t slot = interner->slots[i];
        if (slot != 0) {
            size_t at = hash_of_slot(slot) & (growth.count - 1);
            while (growth.slots[at] != 0) {
                at = (at + 1) & (growth.count - 1);
            }
            growth.slots[at] = slot;
        }
    }
}

__attribute__((noinline)) static void grow_slots(Interner *interner) {
    size_t count = interner->slot_count ? interner->slot_count * 2 : FIRST_SLOT_COUNT;
    Growth growth = {interner, POOL_ARRAY(interner->pool, uint64_t, count), count};
    if (!context_try(pool_context(interner->pool), move_slots, &growth)) {
        pool_release(interner->pool, growth.slots);
        context_rethrow(pool_context(interner->pool));
    }
    pool_release(interner->pool, interner->slots);
    interner->slots = growth.slots;
    interner->slot_count = count;
}

static bool holds(const Interner *interner, uint32_t number, const uint8_t *key, size_t length) {
    const uint8_t *start = interner_key(interner, number);
    const uint8_t *end = interner->bytes.items + interner->ends.items[number];
    return (size_t)(end - start) == length && memcmp(start, key, length) == 0;
}

static uint32_t append(Interner *interner, const uint8_t *key, size_t length) {
    if (interner->ends.count == MOST_STRINGS) {
        fail_limit(pool_context(interner->pool), "ask about a smaller position",
                   "more than %d positions of one kind", MOST_STRINGS);
    }
    VEC_RESERVE(interner->pool, &interner->bytes, length);
    VEC_PUSH(interner->pool, &interner->ends, interner->bytes.count + length);
    memcpy(interner->bytes.items + interner->bytes.count, key, length);
    interner->bytes.count += length;
    return (uint32_t)interner->ends.count - 1;
}

uint32_t interner_add(Interner *interner, const uint8_t *key, size_t length) {
    if (UNLIKELY(interner->ends.count >= interner->slot_count / 4 * 3)) {
        grow_slots(interner);
    }
    uint32_t hash = (uint32_t)XXH3_64bits(key, length);
    size_t mask = interner->slot_count - 1;
    size_t at = hash & mask;
    for (; interner->slots[at] != 0; at = (at + 1) & mask) {
        uint64_t slot = interner->slots[at];
        if (hash_of_slot(slot) == hash && holds(interner, (uint32_t)slot - 1, key, length)) {
            return (uint32_t)slot - 1;
        }
    }
    uint32_t number = append(interner, key, length);
    interner->slots[at] = (uint64_t)hash << 32 | (number + 1);
    return number;
}
