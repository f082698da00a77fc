/* The primitives that need only loads, shifts and logic, written once for vectors of any size.
 * A file defines VECTOR_BYTES and TARGET, the attributes of each function, and then includes this.
 */
#ifndef GRUNDY_SOLVE_HEAP_OCTAL_VECTOR_LOOPS_H
#define GRUNDY_SOLVE_HEAP_OCTAL_VECTOR_LOOPS_H

#include <string.h>

#include "runtime/solve/heap/octal/vector/primitives.h"

#ifndef VECTOR_BYTES
#define VECTOR_BYTES 16
#define TARGET
#endif

/* Unrolling keeps arrays of vectors in registers. Under a sanitizer it only slows the compiler. */
#ifdef __SANITIZE_ADDRESS__
#define UNROLLED
#else
#define UNROLLED _Pragma("GCC unroll 16")
#endif

typedef uint64_t Vector __attribute__((vector_size(VECTOR_BYTES)));

enum {
    VECTOR_WORDS = VECTOR_BYTES / 8,
    PULL_VECTORS = 8, /* running totals that stay in registers */
    CHUNK_VECTORS = CHUNK_HEAPS / VECTOR_BYTES,
    ROUND_VECTORS = ROUND_WORDS / VECTOR_WORDS,
};

TARGET ALWAYS_INLINE Vector load(const void *base, ptrdiff_t vectors) {
    Vector vector;
    memcpy(&vector, (const uint8_t *)base + vectors * VECTOR_BYTES, sizeof vector);
    return vector;
}

TARGET ALWAYS_INLINE void store(void *base, ptrdiff_t vectors, Vector vector) {
    memcpy((uint8_t *)base + vectors * VECTOR_BYTES, &vector, sizeof vector);
}

/* The bits whose number has no `distance` in it: 0x5555... for 1, 0x3333... for 2, and so on. */
ALWAYS_INLINE uint64_t lower_halves(int distance) {
    return UINT64_MAX / ((UINT64_C(1) << distance) + 1);
}

/* XORs the number of each bit with `distance`, a power of two. */
TARGET ALWAYS_INLINE Vector swap_bits(Vector bits, int distance) {
    const uint64_t lower = lower_halves(distance);
    return ((bits & lower) << distance) | ((bits >> distance) & lower);
}

TARGET ALWAYS_INLINE void pull(uint8_t *options, const uint8_t *base, const int32_t *places,
                               const LoadGroups *groups, int vectors, int step) {
    Vector totals[PULL_VECTORS] = {0};
    UNROLLED for (int group = 0; group < LOAD_GROUPS; group++) {
        UNROLLED for (int v = 0; v < vectors; v++) {
            if (group > 0) {
                totals[v] = swap_bits(totals[v], pull_group_xor(group - 1) ^ pull_group_xor(group));
            }
        }
        const int32_t *const end = places + groups->starts[group + 1];
        for (const int32_t *place = places + groups->starts[group]; place < end; place += step) {
            UNROLLED for (int v = 0; v < vectors; v++) {
                Vector bits = load(base + place[0], v);
                UNROLLED for (int k = 1; k < step; k++) {
                    bits |= load(base + place[k], v);
                }
                totals[v] |= bits;
            }
        }
    }
    UNROLLED for (int v = 0; v < vectors; v++) {
        store(options, v, load(options, v) | totals[v]);
    }
}

TARGET static void pull_block(uint8_t *options, const uint8_t *base, const int32_t *places,
                              const LoadGroups *groups) {
    for (int heap = 0; heap < BLOCK_HEAPS; heap += PULL_VECTORS * VECTOR_BYTES) {
        pull(options + heap, base + heap, places, groups, PULL_VECTORS, 1);
    }
}

TARGET static void pull_chunk(uint8_t *options, const uint8_t *base, const int32_t *places,
                              const LoadGroups *groups) {
    pull(options, base, places, groups, CHUNK_VECTORS, NARROW_STEP);
}

/* Turns eight planes, with a byte for each heap, into a word for each heap. */
TARGET ALWAYS_INLINE void transpose(const uint8_t *planes, uint64_t *sets) {
    for (int v = 0; v < CHUNK_VECTORS; v++) {
        Vector rows[8];
        UNROLLED for (ptrdiff_t row = 0; row < 8; row++) {
            rows[row] = load(planes + row * BLOCK_HEAPS, v);
        }
        UNROLLED for (int level = 0; level < 3; level++) {
            const int gap = 1 << level;
            UNROLLED for (int row = 0; row < 8; row++) {
                if ((row & gap) == 0) {
                    const Vector change =
                        ((rows[row] >> 8 * gap) ^ rows[row + gap]) & lower_halves(8 * gap);
                    rows[row] ^= change << 8 * gap;
                    rows[row + gap] ^= change;
                }
            }
        }
        UNROLLED for (int k = 0; k < VECTOR_WORDS; k++) {
            UNROLLED for (int row = 0; row < 8; row++) {
                sets[v * VECTOR_BYTES + 8 * k + row] = rows[row][k];
            }
        }
    }
}

typedef struct {
    _Alignas(VECTOR_BYTES) uint64_t words[MAX_SET_WORDS][CHUNK_HEAPS];
} OptionSets;

/* `first` stands in for the first word of the lane's set. */
TARGET ALWAYS_INLINE int least_missing(const OptionSets *sets, int words, int lane,
                                       uint64_t first) {
    if (first != UINT64_MAX) {
        return __builtin_ctzll(~first);
    }
    for (int word = 1; word < words; word++) {
        if (sets->words[word][lane] != UINT64_MAX) {
            return 64 * word + __builtin_ctzll(~sets->words[word][lane]);
        }
    }
    return 64 * words;
}

/* Only the rows are read unaligned, so each load of a set matches the store before it. Each guess
 * waits for the last, so the next set is also worked out in `next`, which skips the trip through a
 * vector store. */
TARGET ALWAYS_INLINE int settle_sets(const Chunk *shared, OptionSets *sets, int words) {
    Chunk chunk = *shared;
    uint64_t next = sets->words[0][0];
    UNROLLED for (int first = 0; first < CHUNK_HEAPS; first += ROW_LEAD) {
        for (int lane = first; lane < first + ROW_LEAD; lane++) {
            int index = least_missing(sets, words, lane, next);
            if (UNLIKELY(index >= chunk.limit)) {
                index = shared->overflow(shared->data, chunk.start + lane);
                if (index < 0) {
                    return lane;
                }
            }
            const uint64_t *row = chunk.rows + (size_t)index * ROW_LENGTH + ROW_LEAD;
            next = sets->words[0][(lane + 1) % CHUNK_HEAPS] | row[1];
            for (int word = 0; word < words; word++) {
                const uint64_t *const gifts = row + word * chunk.word_stride - lane;
                UNROLLED for (int v = first / VECTOR_WORDS; v < CHUNK_HEAPS / VECTOR_WORDS; v++) {
                    store(sets->words[word], v, load(sets->words[word], v) | load(gifts, v));
                }
            }
            const CommonValue common = chunk.commons[index];
            chunk.history[(size_t)common.plane_start + lane] = common.bit;
            heap_value_set(&chunk.values, chunk.start + lane, common.values[lane % 2]);
        }
    }
    return CHUNK_HEAPS;
}

TARGET static int settle(const Chunk *chunk) {
    OptionSets sets;
    ptrdiff_t word = 0;
    do {
        transpose(chunk->options + word * 8 * BLOCK_HEAPS, sets.words[word]);
    } while (++word < chunk->words);
    return chunk->words == 1 ? settle_sets(chunk, &sets, 1)
                             : settle_sets(chunk, &sets, chunk->words);
}

/* Each group is ORed as it lies, with one byte more than a round has, and shifted once. */
TARGET static void cover(uint64_t *lanes, const uint8_t *base, const int32_t *places,
                         const LoadGroups *groups) {
    _Alignas(VECTOR_BYTES) uint8_t unshifted[LOAD_GROUPS][ROUND_HEAPS / 8 + VECTOR_BYTES];
    for (int group = 0; group < LOAD_GROUPS; group++) {
        Vector totals[ROUND_VECTORS] = {0};
        uint8_t last = 0;
        for (int32_t k = groups->starts[group]; k < groups->starts[group + 1]; k++) {
            const uint8_t *const bits = base + places[k];
            UNROLLED for (int v = 0; v < ROUND_VECTORS; v++) {
                totals[v] |= load(bits, v);
            }
            last |= bits[ROUND_HEAPS / 8];
        }
        UNROLLED for (int v = 0; v < ROUND_VECTORS; v++) {
            store(unshifted[group], v, totals[v]);
        }
        unshifted[group][ROUND_HEAPS / 8] = last;
    }
    for (int v = 0; v < ROUND_VECTORS; v++) {
        Vector covered = load(unshifted[0], v);
        UNROLLED for (int shift = 1; shift < LOAD_GROUPS; shift++) {
            covered |= load(unshifted[shift], v) >> shift;
            covered |= load(unshifted[shift] + 1, v) << (8 - shift);
        }
        store(lanes, v, load(lanes, v) & ~covered);
    }
}

/* Primitives.scan, a pair at a time. `width` is that of the values, given as a constant. */
TARGET ALWAYS_INLINE int64_t scan_pairs(const HeapValues *values, int width, int64_t total,
                                        int64_t from, int64_t to, const Wanted *wanted) {
    const HeapValues fixed = {.items = values->items, .width = width};
    _Pragma("GCC unroll 4") for (int64_t part = from; part < to; part++) {
        const uint32_t option = heap_value(&fixed, part) ^ heap_value(&fixed, total - part);
        if (UNLIKELY(wanted->slots[option % WANTED_SLOTS] == option)) {
            return part;
        }
    }
    return to;
}

#endif
