#include "runtime/solve/heap/octal/blocks/partners.h"

#include <stdlib.h>
#include <string.h>

enum {
    SAMPLE_HEAPS = 16384,
    MAX_OFFERS = 8192,
    MAX_OFFERS_EACH = 512, /* with one partner, which may never occur at some kinds of heap */
    VALUE_BITS = 16,       /* of an entry in the ranking; the frequency is above them */
};

static int by_falling_key(const void *a, const void *b) {
    const uint64_t first = *(const uint64_t *)a;
    const uint64_t second = *(const uint64_t *)b;
    return (first < second) - (first > second);
}

static void rank_values(Partners *partners, const Sequence *sequence) {
    const int64_t count = sequence->values->count;
    uint64_t *const ranking = partners->ranking.items;
    size_t size = sequence->census.span;
    for (size_t value = 0; value < size; value++) {
        ranking[value] = value;
    }
    for (int64_t heap = count - smaller(count / 4, SAMPLE_HEAPS); heap < count; heap++) {
        ranking[heap_value(sequence->values, heap)] += UINT64_C(1) << VALUE_BITS;
    }
    qsort(ranking, size, sizeof *ranking, by_falling_key);
    while (size > 0 && ranking[size - 1] >> VALUE_BITS == 0) {
        size--;
    }
    partners->ranking.count = size;
}

static void sort_parts(Partners *partners, const Sequence *sequence, int32_t largest_part) {
    int32_t *const starts = partners->starts.items;
    memset(starts, 0, partners->starts.count * sizeof *starts);
    for (int32_t part = 1; part <= largest_part; part++) {
        starts[heap_value(sequence->values, part)]++;
    }
    for (size_t value = 1; value < partners->starts.count; value++) {
        starts[value] += starts[value - 1];
    }
    for (int32_t part = largest_part; part >= 1; part--) {
        partners->parts.items[--starts[heap_value(sequence->values, part)]] = part;
    }
}

void partners_make(Partners *partners, const Sequence *sequence, int64_t reach) {
    const size_t span = sequence->census.span;
    const int32_t largest_part = (int32_t)larger(0, reach - sequence->code.largest_take);
    partners->ranking.count = partners->starts.count = 0;
    VEC_RESERVE(sequence->pool, &partners->ranking, span);
    VEC_RESERVE(sequence->pool, &partners->starts, span + 1);
    VEC_RESERVE(sequence->pool, &partners->parts, largest_part);
    partners->starts.count = span + 1;
    sort_parts(partners, sequence, largest_part);
    rank_values(partners, sequence);
}

SplitWitness partners_next(const Partners *partners, const Sequence *sequence, uint32_t value,
                           PartnerCursor *cursor) {
    while (cursor->rank < partners->ranking.count && cursor->offered < MAX_OFFERS) {
        const uint32_t partner = (uint16_t)partners->ranking.items[cursor->rank];
        const size_t small = value ^ partner;
        const int32_t *const starts = partners->starts.items;
        const int32_t nth = cursor->position / sequence->split_count;
        if (small + 1 < partners->starts.count && nth < starts[small + 1] - starts[small] &&
            cursor->position < MAX_OFFERS_EACH) {
            const int take = sequence->splits[cursor->position++ % sequence->split_count].take;
            cursor->offered++;
            return (SplitWitness){take + partners->parts.items[starts[small] + nth], partner};
        }
        cursor->rank++;
        cursor->position = 0;
    }
    return (SplitWitness){0};
}
