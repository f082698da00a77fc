/* The tables for guessing, made from the list of rare heaps.
 *
 * Deleting the mask's lowest bit from a value leaves its index. Indices are XOR-linear, and the
 * common values at any heap have the indices 0, 1, 2, ... in order. Each rare heap r and splitting
 * take t make an offset: if heap n - (r + t) is common, its index XOR that of r is the index of an
 * option of n. With the plain takes, these are all the common options of n.
 *
 * History is kept in planes, with a byte for each heap: index i sets bit i % 8 in plane i / 8, and
 * a rare heap sets nothing. One load then applies an offset to eight indices of many heaps. */
#ifndef GRUNDY_SOLVE_HEAP_OCTAL_BLOCKS_PLAN_H
#define GRUNDY_SOLVE_HEAP_OCTAL_BLOCKS_PLAN_H

#include "runtime/solve/heap/octal/blocks/window.h"
#include "runtime/solve/heap/octal/sequence.h"

enum { MAX_CEILING = 2 * 64 * MAX_SET_WORDS, NO_INDEX = MAX_CEILING };

typedef struct {
    int64_t distance;
    uint32_t index;
} Offset;

/* One call of a pull primitive. */
typedef struct {
    int plane; /* of the options */
    LoadGroups groups;
} Pull;

typedef VEC(Pull) Pulls;

/* What a plan depends on. */
typedef struct {
    SparseMask mask;
    size_t rare_count;
    int ceiling; /* above every value so far; the indices are those below half of it */
    int planes;  /* of options that are worked out in bulk; heaps seldom need the others */
} PlanKey;

/* All zeros to begin with. */
typedef struct {
    bool ready;
    PlanKey key;
    int words; /* that hold the planes of options */
    VEC(Offset) offsets;
    /* The offsets by distance, which says how early their sources are known. */
    VEC(uint64_t) rows;  /* less than a chunk: see Chunk.rows */
    Pulls chunk_pulls;   /* less than a block */
    Pulls block_pulls;   /* less than two rounds */
    Pulls early_pulls;   /* within the history */
    VEC(Offset) distant; /* the rest */
    VEC(int32_t) places; /* for all pulls, from the first plane at the first heap */
    CommonValue commons[MAX_CEILING / 2];
    uint16_t indices[2][MAX_CEILING]; /* by the heap's parity and value; NO_INDEX if rare */
} BlockPlan;

/* A bound on the values that blocks can hold, in steps of a plane. */
int64_t block_plan_ceiling(const Sequence *sequence);

int64_t block_plan_offset_count(const Sequence *sequence);

/* The key of the plan that suits the latest heaps. */
PlanKey block_plan_key(const Sequence *sequence);

/* The history has a row for each plane below the ceiling, and then a row of zeros. */
void block_plan_make(BlockPlan *plan, Sequence *sequence, PlanKey key, const Window *history);

#endif
