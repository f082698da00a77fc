/* The inner loops of the splitting kernel, in an AVX2 and a portable version that give the same
 * results. None of them allocates or fails. */
#ifndef GRUNDY_SOLVE_HEAP_OCTAL_VECTOR_PRIMITIVES_H
#define GRUNDY_SOLVE_HEAP_OCTAL_VECTOR_PRIMITIVES_H

#include "runtime/solve/heap/values.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))

enum {
    CHUNK_HEAPS = 32,   /* guessed in order, each affecting the next */
    BLOCK_HEAPS = 256,  /* whose options fill eight AVX2 registers, for each plane */
    ROUND_HEAPS = 1024, /* proved together, a bit each */
    ROUND_BLOCKS = ROUND_HEAPS / BLOCK_HEAPS,
    ROUND_WORDS = ROUND_HEAPS / 64,
    MAX_SET_WORDS = 16, /* in the set of a heap's common options */
    ROW_LEAD = 4,       /* see Chunk.rows */
    ROW_LENGTH = ROW_LEAD + CHUNK_HEAPS,
    WANTED_SLOTS = 16,
    SWEEP_PAIRS = 32,
    LONGEST_SWEEP = 128, /* in groups of that many */
    LOAD_GROUPS = 8,
    NARROW_STEP = 4, /* loads that pull_chunk does at a time */
};

/* Up to sixteen values to look for; each has the slot named by its last four bits. */
typedef struct {
    uint32_t slots[WANTED_SLOTS];
} Wanted;

/* What an empty slot holds: a value that belongs elsewhere. */
static inline uint32_t wanted_nothing(uint32_t slot) {
    return ~slot;
}

/* A sweep XORs two runs of values, each given as its last four bits and its others. It wants a
 * result whose high part is in either table, at the place that its low part names. */
typedef struct {
    const uint8_t *low, *high, *partner_low, *partner_high;
} SweepPairs;

typedef struct {
    uint8_t high[2][WANTED_SLOTS];
} SweepTables;

typedef struct {
    int32_t first;  /* of a group of SWEEP_PAIRS */
    uint32_t lanes; /* a bit for each pair in it that is wanted */
} SweepHit;

/* Places to load from, in bytes from some base, in groups that need the same treatment. Group k is
 * places[starts[k]] up to places[starts[k + 1]]. */
typedef struct {
    int32_t starts[LOAD_GROUPS + 1];
} LoadGroups;

/* When pulling, the bytes of group k have their bit numbers XORed with this. It is a Gray code that
 * ends in 0, so one swap of the running total leads from each group to the next. */
static inline int pull_group_xor(int group) {
    const int rank = LOAD_GROUPS - 1 - group;
    return rank ^ (rank >> 1);
}

/* What to record for a heap, by the index of its common value. */
typedef struct {
    uint32_t plane_start; /* in bytes */
    uint16_t values[2];   /* at even and at odd heaps */
    uint8_t bit;
} CommonValue;

/* CHUNK_HEAPS heaps to guess; the first is even. */
typedef struct Chunk {
    int64_t start;
    const uint8_t *options; /* from before the chunk: 8 * words planes, BLOCK_HEAPS bytes apart */
    int words;
    int limit; /* the options are complete for the indices below this */
    /* rows[word * word_stride + index * ROW_LENGTH + ROW_LEAD + d] has the options that a heap
     * gives to the one d later; none if d <= 0. */
    const uint64_t *rows;
    size_t word_stride;
    const CommonValue *commons;
    HeapValues values; /* the guesses are written here */
    uint8_t *history;  /* and here: the first plane, at heap `start` */
    /* Gives the index for a heap that has every option below the limit, or -1 to stop. */
    int (*overflow)(void *data, int64_t heap);
    void *data;
} Chunk;

typedef struct {
    /* The least part in [from, to) for which G(part) ^ G(total - part) is wanted; else `to`. */
    int64_t (*scan)(const HeapValues *values, int64_t total, int64_t from, int64_t to,
                    const Wanted *wanted);
    /* Lists the groups with a hit, and returns how many. It may write one more. */
    int (*sweep)(const SweepPairs *pairs, int groups, const SweepTables *tables, SweepHit *hits);
    /* ORs BLOCK_HEAPS bytes from each place into `options`; see pull_group_xor. */
    void (*pull_block)(uint8_t *options, const uint8_t *base, const int32_t *places,
                       const LoadGroups *groups);
    /* The same for CHUNK_HEAPS bytes. The size of each group is a multiple of NARROW_STEP. */
    void (*pull_chunk)(uint8_t *options, const uint8_t *base, const int32_t *places,
                       const LoadGroups *groups);
    /* Gives each heap the least index that is not an option. Returns how many it did. */
    int (*settle)(const Chunk *chunk);
    /* Clears from `lanes` the ROUND_HEAPS bits at each place, which in group k start at bit k. */
    void (*cover)(uint64_t *lanes, const uint8_t *base, const int32_t *places,
                  const LoadGroups *groups);
} Primitives;

const Primitives *primitives_portable(void);
const Primitives *primitives_avx2(void); /* NULL if this processor cannot run them */

#endif
