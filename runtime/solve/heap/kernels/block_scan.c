#include "runtime/solve/heap/kernels/block_scan.h"

#include "runtime/base/processor.h"

static void scan_portable(const uint8_t *block, const int64_t *takes, size_t count,
                          unsigned largest, BlockOptions *options) {
    enum { TOGETHER = 4 };
    for (int first = 0; first < BLOCK_HEAPS; first += TOGETHER) {
        uint8_t marks[TOGETHER][UINT8_MAX + 1] = {{0}};
        for (size_t i = 0; i < count; i++) {
            const uint8_t *source = block + first - takes[i];
#pragma GCC unroll 4
            for (int j = 0; j < TOGETHER; j++) {
                marks[j][source[j]] = 1;
            }
        }
        for (int j = 0; j < TOGETHER; j++) {
            for (unsigned value = 0; value <= largest; value++) {
                options->planes[value / 8][first + j] |= (uint8_t)(marks[j][value] << value % 8);
            }
        }
    }
}

#ifdef HAS_AVX2_CODE

/* A group is the 16 values that share a high nibble: two planes. A pass keeps its groups in
 * registers. */
enum { GROUP_VALUES = 16, PASS_GROUPS = 4 };

AVX2 __attribute__((always_inline)) static inline void scan_pass(const uint8_t *block,
                                                                 const int64_t *takes, size_t count,
                                                                 size_t first_group, size_t groups,
                                                                 BlockOptions *options) {
    const int64_t bits = (int64_t)UINT64_C(0x8040201008040201);
    const __m256i low_bits = _mm256_setr_epi64x(bits, 0, bits, 0);
    const __m256i high_bits = _mm256_setr_epi64x(0, bits, 0, bits);
    __m256i planes[2 * PASS_GROUPS] = {{0}};
    for (size_t i = 0; i < count; i++) {
        const __m256i values = _mm256_loadu_si256((const __m256i *)(block - takes[i]));
        const __m256i nibble = _mm256_and_si256(values, _mm256_set1_epi8(GROUP_VALUES - 1));
        const __m256i group = _mm256_xor_si256(values, nibble);
        const __m256i low = _mm256_shuffle_epi8(low_bits, nibble);
        const __m256i high = _mm256_shuffle_epi8(high_bits, nibble);
#pragma GCC unroll 4
        for (size_t g = 0; g < groups; g++) {
            const __m256i inside = _mm256_cmpeq_epi8(
                group, _mm256_set1_epi8((char)((first_group + g) * GROUP_VALUES)));
            planes[2 * g] = _mm256_or_si256(planes[2 * g], _mm256_and_si256(inside, low));
            planes[2 * g + 1] = _mm256_or_si256(planes[2 * g + 1], _mm256_and_si256(inside, high));
        }
    }
#pragma GCC unroll 8
    for (size_t p = 0; p < 2 * groups; p++) {
        _mm256_storeu_si256((__m256i *)options->planes[2 * first_group + p], planes[p]);
    }
}

AVX2 static void scan_avx2(const uint8_t *block, const int64_t *takes, size_t count,
                           unsigned largest, BlockOptions *options) {
    const size_t groups = largest / GROUP_VALUES + 1;
    for (size_t first = 0; first < groups; first += PASS_GROUPS) {
        switch (groups - first) {
        case 1:
            scan_pass(block, takes, count, first, 1, options);
            break;
        case 2:
            scan_pass(block, takes, count, first, 2, options);
            break;
        case 3:
            scan_pass(block, takes, count, first, 3, options);
            break;
        default:
            scan_pass(block, takes, count, first, PASS_GROUPS, options);
        }
    }
}
#endif

BlockScan block_scan_choose(bool portable) {
#ifdef HAS_AVX2_CODE
    if (processor_uses_avx2(portable)) {
        return scan_avx2;
    }
#endif
    (void)portable;
    return scan_portable;
}
