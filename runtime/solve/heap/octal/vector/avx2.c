/* The primitives for AVX2. A scan tests each pair against all sixteen wanted values at once: the
 * pair's last four bits pick a byte from a table, which must equal the pair's other bits. */
#include "runtime/solve/heap/octal/vector/primitives.h"

#include "runtime/base/processor.h"

#ifdef HAS_AVX2_CODE

#define VECTOR_BYTES 32
#define TARGET AVX2
#include "runtime/solve/heap/octal/vector/loops.h"

/* What is compared: all of a one-byte value, bits 4 to 11 of a two-byte one. */
TARGET ALWAYS_INLINE __m256i make_table(const Wanted *wanted, int width) {
    __m128i quarters[4];
    UNROLLED for (int k = 0; k < 4; k++) {
        const __m128i slots = _mm_loadu_si128((const __m128i *)wanted->slots + k);
        quarters[k] = _mm_and_si128(_mm_srli_epi32(slots, width == 1 ? 0 : 4), _mm_set1_epi32(255));
    }
    return _mm256_broadcastsi128_si256(_mm_packus_epi16(
        _mm_packus_epi32(quarters[0], quarters[1]), _mm_packus_epi32(quarters[2], quarters[3])));
}

/* Pairs the values from `low` upwards with those below `high` downwards. The bit of a value's first
 * byte is set if the pair matches the table. */
TARGET ALWAYS_INLINE uint64_t match(const uint8_t *low, const uint8_t *high, int width,
                                    __m256i table) {
    const __m128i reverse =
        width == 1 ? _mm_setr_epi8(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)
                   : _mm_setr_epi8(14, 15, 12, 13, 10, 11, 8, 9, 6, 7, 4, 5, 2, 3, 0, 1);
    const __m256i halves =
        _mm256_inserti128_si256(_mm256_castsi128_si256(_mm_loadu_si128((const __m128i *)high - 1)),
                                _mm_loadu_si128((const __m128i *)high - 2), 1);
    const __m256i options =
        _mm256_xor_si256(_mm256_loadu_si256((const __m256i *)low),
                         _mm256_shuffle_epi8(halves, _mm256_broadcastsi128_si256(reverse)));
    const __m256i expected =
        _mm256_shuffle_epi8(table, _mm256_and_si256(options, _mm256_set1_epi8(15)));
    const __m256i actual = width == 1 ? options : _mm256_srli_epi16(options, 4);
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(expected, actual));
}

TARGET ALWAYS_INLINE int64_t scan_vectors(const HeapValues *values, int width, int64_t total,
                                          int64_t from, int64_t to, const Wanted *wanted) {
    const __m256i table = make_table(wanted, width);
    const uint64_t first_bytes = width == 1 ? UINT64_MAX : lower_halves(1);
    const int64_t step = 2 * VECTOR_BYTES / width;
    const uint8_t *low = (const uint8_t *)values->items + from * width;
    const uint8_t *high = (const uint8_t *)values->items + (total - from + 1) * width;
    int64_t part = from;
    for (; part <= to - step; part += step, low += step * width, high -= step * width) {
        uint64_t hits = match(low, high, width, table) |
                        match(low + VECTOR_BYTES, high - VECTOR_BYTES, width, table) << 32;
        /* Values of more than twelve bits can match falsely. */
        for (hits &= first_bytes; UNLIKELY(hits != 0); hits &= hits - 1) {
            const int64_t hit = part + __builtin_ctzll(hits) / width;
            if (width == 1 || scan_pairs(values, width, total, hit, hit + 1, wanted) == hit) {
                return hit;
            }
        }
    }
    return scan_pairs(values, width, total, part, to, wanted);
}

TARGET static int64_t scan(const HeapValues *values, int64_t total, int64_t from, int64_t to,
                           const Wanted *wanted) {
    switch (values->width) {
    case 1:
        return scan_vectors(values, 1, total, from, to, wanted);
    case 2:
        return scan_vectors(values, 2, total, from, to, wanted);
    default:
        return primitives_portable()->scan(values, total, from, to, wanted);
    }
}

/* The hits are gathered in a second loop, so that no store's address waits on a load. */
TARGET static int sweep(const SweepPairs *pairs, int groups, const SweepTables *tables,
                        SweepHit *hits) {
    const __m256i first =
        _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)tables->high[0]));
    const __m256i second =
        _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)tables->high[1]));
    const SweepPairs at = *pairs;
    uint32_t lanes[LONGEST_SWEEP];
    memset(lanes + (size_t)(groups - 1) / 8 * 8, 0, 8 * sizeof *lanes);
#pragma GCC unroll 4
    for (int group = 0; group < groups; group++) {
        const __m256i low = (__m256i)(load(at.low, group) ^ load(at.partner_low, group));
        const __m256i high = (__m256i)(load(at.high, group) ^ load(at.partner_high, group));
        lanes[group] = (uint32_t)_mm256_movemask_epi8(
            _mm256_or_si256(_mm256_cmpeq_epi8(_mm256_shuffle_epi8(first, low), high),
                            _mm256_cmpeq_epi8(_mm256_shuffle_epi8(second, low), high)));
    }
    int count = 0;
    for (int base = 0; base < groups; base += 64) {
        uint64_t busy = 0;
        for (int group = base; group < groups && group < base + 64; group += 8) {
            const __m256i idle =
                _mm256_cmpeq_epi32((__m256i)load(lanes + group, 0), _mm256_setzero_si256());
            busy |= (uint64_t)(_mm256_movemask_ps((__m256)idle) ^ 0xFF) << (group - base);
        }
        for (; busy != 0; busy &= busy - 1) {
            const int group = base + __builtin_ctzll(busy);
            hits[count++] = (SweepHit){group * SWEEP_PAIRS, lanes[group]};
        }
    }
    return count;
}

const Primitives *primitives_avx2(void) {
    static const Primitives primitives = {scan, sweep, pull_block, pull_chunk, settle, cover};
    return processor_uses_avx2(false) ? &primitives : NULL;
}

#else

const Primitives *primitives_avx2(void) {
    return NULL;
}

#endif
