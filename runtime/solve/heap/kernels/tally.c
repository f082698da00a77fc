#include "runtime/solve/heap/kernels/tally.h"

void tally_grow(Pool *pool, Tally *tally, size_t value) {
    Tally grown = {.capacity = 64};
    while (grown.capacity <= value) {
        grown.capacity *= 2;
    }
    /* One block, so that a failure leaves nothing behind: the counts, then each level. */
    const size_t count_words = grown.capacity / 2;
    uint64_t *block = POOL_ARRAY(pool, uint64_t, count_words + grown.capacity / 32 + TALLY_LEVELS);
    grown.counts = (uint32_t *)block;
    block += count_words;
    for (size_t bits = grown.capacity; bits > 1;) {
        grown.levels[grown.depth++] = block;
        bits = (bits + 63) / 64;
        block += bits;
    }
    for (size_t i = 0; i < tally->capacity; i++) {
        grown.counts[i] = tally->counts[i];
        if (grown.counts[i] != 0) {
            tally_set_bit(&grown, i);
        }
    }
    pool_release(pool, tally->counts);
    *tally = grown;
}
