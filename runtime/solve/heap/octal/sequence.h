/* What the methods of the splitting kernel share: the rules, the values, and the sparse space.
 *
 * A mask sorts values into rare ones, with an even number of masked bits, and common ones. A split
 * has a common value exactly when one part is rare and the other is common, so the common options
 * of a heap can be listed from the rare heaps alone. That holds for any mask; a good one makes the
 * list short. If all splitting takes have the same parity, the parity of the heap can be masked
 * too. */
#ifndef GRUNDY_SOLVE_HEAP_OCTAL_SEQUENCE_H
#define GRUNDY_SOLVE_HEAP_OCTAL_SEQUENCE_H

#include "runtime/base/integers.h"
#include "runtime/solve/heap/octal/tuning.h"
#include "runtime/solve/heap/octal/vector/primitives.h"

/* Work is estimated in processor cycles; this many make a unit of context_spend. */
enum { CYCLES_PER_UNIT = 32 };

typedef struct {
    int take;
    bool unequal;
} Split;

typedef struct {
    uint32_t bits;    /* never 0 */
    bool uses_parity; /* whether heap + take, for any splitting take, gives one more masked bit */
    int take_parity;
} SparseMask;

typedef struct {
    int64_t heap;
    uint32_t value;
} RareHeap;

/* How often each value occurs among the heaps below `counted`. */
typedef struct {
    int64_t counted;
    uint32_t largest;
    size_t span;       /* a power of two above every value, so above every option */
    int64_t *counts;   /* at 2 * value + heap % 2 */
    int64_t *spectrum; /* scratch space of the same size */
} Census;

typedef struct {
    bool in_use;
    SparseMask mask;
    VEC(RareHeap) rare; /* if in use, every rare heap but 0, in order */
    /* As they were when the mask was last reviewed: */
    int64_t reviewed_count;
    size_t reviewed_rare, reviewed_span;
} SparseSpace;

typedef struct {
    Pool *pool;
    Context *context;
    const Primitives *primitives;
    SplittingTuning tuning;
    OctalCode code;
    Split splits[MAX_OCTAL_TAKE + 1];
    int plain_takes[MAX_OCTAL_TAKE + 1]; /* those that may leave one heap */
    int split_count, plain_count;
    HeapValues *values;
    int64_t hard_heap; /* the last at which blocks stopped short; it must be done by itself */
    SparseSpace space;
    Census census;
    SplittingTally tally;
} Sequence;

static inline bool is_common(SparseMask mask, int64_t heap, uint32_t value) {
    const int parity = mask.uses_parity ? (int)((heap + mask.take_parity) & 1) : 0;
    return __builtin_parity(value & mask.bits) != parity;
}

static inline bool same_mask(SparseMask a, SparseMask b) {
    return a.bits == b.bits && a.uses_parity == b.uses_parity;
}

/* The smaller part of a split of `heap` is at least 1 and below this. */
static inline int64_t split_end(Split split, int64_t heap) {
    return larger(1, (heap - split.take - split.unequal) / 2 + 1);
}

/* How many heaps in a row, up to the latest, are not rare. */
static inline int64_t quiet_heaps(const Sequence *sequence) {
    const SparseSpace *space = &sequence->space;
    const int64_t last = space->rare.count > 0 ? space->rare.items[space->rare.count - 1].heap : 0;
    return sequence->values->count - 1 - last;
}

#endif
