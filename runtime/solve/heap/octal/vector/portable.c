/* The primitives for any processor. The compiler maps their 16-byte vectors to SSE2, NEON or pairs
 * of words. */
#include "runtime/solve/heap/octal/vector/loops.h"

static int64_t scan(const HeapValues *values, int64_t total, int64_t from, int64_t to,
                    const Wanted *wanted) {
    switch (values->width) {
    case 1:
        return scan_pairs(values, 1, total, from, to, wanted);
    case 2:
        return scan_pairs(values, 2, total, from, to, wanted);
    default:
        return scan_pairs(values, 4, total, from, to, wanted);
    }
}

static int sweep(const SweepPairs *pairs, int groups, const SweepTables *tables, SweepHit *hits) {
    int count = 0;
    for (int first = 0; first < groups * SWEEP_PAIRS; first += SWEEP_PAIRS) {
        uint32_t lanes = 0;
        for (int at = first; at < first + SWEEP_PAIRS; at++) {
            const int low = pairs->low[at] ^ pairs->partner_low[at];
            const int high = pairs->high[at] ^ pairs->partner_high[at];
            if (UNLIKELY(high == tables->high[0][low] || high == tables->high[1][low])) {
                lanes |= UINT32_C(1) << (at - first);
            }
        }
        hits[count] = (SweepHit){first, lanes};
        count += lanes != 0;
    }
    return count;
}

const Primitives *primitives_portable(void) {
    static const Primitives primitives = {scan, sweep, pull_block, pull_chunk, settle, cover};
    return &primitives;
}
