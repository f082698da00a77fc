#include "runtime/solve/grid/scans.h"

#include "runtime/base/processor.h"

static int64_t least_absent(const uint64_t *const *sets, int count, int64_t first_word) {
    for (int64_t word = first_word;; word++) {
        uint64_t present = 0;
        for (int i = 0; i < count; i++) {
            present |= sets[i][word];
        }
        if (present != UINT64_MAX) {
            return word * 64 + __builtin_ctzll(~present);
        }
    }
}

static uint32_t pair_values(const uint16_t *a, const uint16_t *b, int64_t count, uint32_t base) {
    uint32_t found = 0;
    for (int64_t i = 0; i < count; i++) {
        uint32_t value = a[i] ^ b[i] ^ base;
        found |= (uint32_t)(value < PAIR_WINDOW) << value % PAIR_WINDOW;
    }
    return found;
}

#ifdef HAS_AVX2_CODE
AVX2 static __m256i load(const void *address) {
    return _mm256_loadu_si256((const __m256i *)address);
}

/* Inlined for the usual counts, so that the sets stay in registers. */
AVX2 __attribute__((always_inline)) static inline int64_t scan_sets(const uint64_t *const *sets,
                                                                    int count, int64_t first_word) {
    const __m256i full = _mm256_set1_epi8(-1);
    for (int64_t word = first_word;; word += SET_PADDING) {
        __m256i low = load(sets[0] + word);
        __m256i high = load(sets[0] + word + 4);
#pragma GCC unroll 4
        for (int i = 1; i < count; i++) {
            low = _mm256_or_si256(low, load(sets[i] + word));
            high = _mm256_or_si256(high, load(sets[i] + word + 4));
        }
        uint64_t whole_bytes = (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(low, full)) |
                               (uint64_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(high, full)) << 32;
        if (whole_bytes != UINT64_MAX) {
            word += __builtin_ctzll(~whole_bytes) / 8;
            uint64_t present = 0;
#pragma GCC unroll 4
            for (int i = 0; i < count; i++) {
                present |= sets[i][word];
            }
            return word * 64 + __builtin_ctzll(~present);
        }
    }
}

AVX2 static int64_t least_absent_avx2(const uint64_t *const *sets, int count, int64_t first_word) {
    return count == 3 ? scan_sets(sets, 3, first_word) : scan_sets(sets, count, first_word);
}

/* Saturating twice sets the top bit of every value outside the window, which a shuffle makes 0. */
AVX2 static uint32_t pair_values_avx2(const uint16_t *a, const uint16_t *b, int64_t count,
                                      uint32_t base) {
    const int64_t bits = (int64_t)UINT64_C(0x8040201008040201);
    const __m256i low_bits = _mm256_setr_epi64x(bits, 0, bits, 0);
    const __m256i high_bits = _mm256_setr_epi64x(0, bits, 0, bits);
    const __m256i bases = _mm256_set1_epi16((short)base);
    __m256i low = _mm256_setzero_si256();
    __m256i high = low;
    for (int64_t i = 0; i < count; i += PAIR_PADDING) {
        __m256i values = _mm256_packs_epi16(bases ^ load(a + i) ^ load(b + i),
                                            bases ^ load(a + i + 16) ^ load(b + i + 16));
        values = _mm256_adds_epu8(values, _mm256_set1_epi8(0x80 - PAIR_WINDOW));
        low |= _mm256_shuffle_epi8(low_bits, values);
        high |= _mm256_shuffle_epi8(high_bits, values);
    }
    __m256i both = _mm256_unpacklo_epi8(low, high) | _mm256_unpackhi_epi8(low, high);
    __m128i half = _mm256_castsi256_si128(both) | _mm256_extracti128_si256(both, 1);
    uint64_t found = (uint64_t)(half[0] | half[1]);
    found |= found >> 32;
    return (uint16_t)(found | found >> 16);
}
#endif

const GridScans *grid_scans(bool portable) {
    static const GridScans plain = {least_absent, pair_values};
#ifdef HAS_AVX2_CODE
    static const GridScans vector = {least_absent_avx2, pair_values_avx2};
    return processor_uses_avx2(portable) ? &vector : &plain;
#else
    (void)portable;
    return &plain;
#endif
}
