/* Neighbouring splits tend to repeat each other's values, so they are taken in runs of every
 * STRIDE-th, and the copies of the values are laid out to make each run contiguous.
 *
 * 1. The first runs are marked one by one, since most of their splits show something new.
 * 2. The others are swept in a circle for the two least unseen values of each class modulo 16. The
 *    sweep takes no branch on what it finds; its hits are dealt with after each stretch.
 *
 * Invariant: a value is marked only if it is an option, and the least unseen value is always among
 * those wanted. So it is the mex once it has been wanted for a whole lap. */
#include "runtime/solve/heap/octal/dense.h"

#include <string.h>

#include "runtime/solve/heap/octal/single.h"

enum {
    MOST_VALUES = 2048, /* so that no high part is NOT_WANTED */
    NOT_WANTED = 0xFF,
    STRIDE = 11, /* odd, to mix the parities */
    CACHE_LINE = 64,
    MOST_RUNS = 8 * STRIDE,
    SHORTEST_STRETCH = 24, /* in groups of SWEEP_PAIRS */
    CYCLES_PER_GROUP = 6,
    CYCLES_PER_STRETCH = 150,
};

typedef struct {
    int64_t parts, partners; /* where they start in the two copies */
    int64_t count;
} SplitRun;

typedef struct {
    const Sequence *sequence;
    const Dense *dense;
    SplitRun runs[MOST_RUNS]; /* the splits not marked */
    int run_count;
    uint32_t span;
    uint8_t seen[MOST_VALUES + 2 * WANTED_SLOTS]; /* nothing from the span on is ever seen */
    SweepTables tables;
    uint32_t wanted[2][WANTED_SLOTS];
    int64_t wanted_since[2][WANTED_SLOTS];
    int64_t swept; /* groups so far */
} Mex;

bool dense_suits(const Sequence *sequence) {
    const int64_t least_half = (sequence->values->count - sequence->code.largest_take) / 2;
    return !sequence->space.in_use && sequence->census.span <= MOST_VALUES &&
           sequence->split_count * STRIDE <= MOST_RUNS &&
           least_half > (int64_t)2 * STRIDE * SWEEP_PAIRS;
}

static int64_t forward_place(const Dense *dense, int64_t heap) {
    return heap % STRIDE * dense->class_size + heap / STRIDE;
}

static int64_t backward_place(const Dense *dense, int64_t heap) {
    return (heap % STRIDE + 1) * dense->class_size - 1 - heap / STRIDE;
}

static DenseCopy copy_in(uint32_t *memory, int64_t capacity) {
    uint8_t *low = (uint8_t *)((uint16_t *)memory + capacity);
    return (DenseCopy){(uint16_t *)memory, low, low + capacity};
}

static void put(DenseCopy copy, int64_t at, uint32_t value) {
    copy.whole[at] = (uint16_t)value;
    copy.low[at] = value % WANTED_SLOTS;
    copy.high[at] = (uint8_t)(value / WANTED_SLOTS);
}

static void catch_up(const Sequence *sequence, Dense *dense) {
    const int64_t count = sequence->values->count;
    if (count > dense->class_size * STRIDE) {
        /* Runs of the forward copy then start on a cache line. */
        const int64_t class_size = (count / STRIDE * 5 / 4 / CACHE_LINE + 1) * CACHE_LINE;
        const int64_t capacity = class_size * STRIDE;
        uint32_t *memory =
            POOL_ARRAY(sequence->pool, uint32_t, 2 * (uint64_t)capacity + CACHE_LINE);
        uint32_t *start = memory + -(uintptr_t)memory % CACHE_LINE / sizeof *memory;
        pool_release(sequence->pool, dense->memory);
        *dense = (Dense){memory, copy_in(start, capacity), copy_in(start + capacity, capacity), 0,
                         class_size};
    }
    for (; dense->count < count; dense->count++) {
        const uint32_t value = heap_value(sequence->values, dense->count);
        put(dense->forwards, forward_place(dense, dense->count), value);
        put(dense->backwards, backward_place(dense, dense->count), value);
    }
}

/* All of a group is loaded before any of it is stored: some processors will not let a load overtake
 * a store whose address is still unknown. */
static void mark_group(uint8_t *seen, const uint16_t *parts, const uint16_t *partners) {
    uint64_t options[SWEEP_PAIRS / 4];
#pragma GCC unroll 8
    for (int64_t i = 0; i < SWEEP_PAIRS / 4; i++) {
        uint64_t own = 0, other = 0;
        memcpy(&own, parts + 4 * i, sizeof own);
        memcpy(&other, partners + 4 * i, sizeof other);
        options[i] = own ^ other;
        __asm__("" : "+r"(options[i]));
    }
#pragma GCC unroll 32
    for (int i = 0; i < SWEEP_PAIRS; i++) {
        seen[(uint16_t)(options[i / 4] >> 16 * (i % 4))] = 1;
    }
}

/* Marks about `quota` splits, and lists the rest. */
static void mark_first_runs(Mex *mex, int64_t quota) {
    const Sequence *sequence = mex->sequence;
    const Dense *dense = mex->dense;
    for (int64_t first = 1; first <= STRIDE; first++) {
        for (int k = 0; k < sequence->split_count; k++) {
            const Split split = sequence->splits[k];
            SplitRun run = {forward_place(dense, first),
                            backward_place(dense, dense->count - split.take - first),
                            (split_end(split, dense->count) - first + STRIDE - 1) / STRIDE};
            for (; quota > 0 && run.count >= SWEEP_PAIRS; quota -= SWEEP_PAIRS) {
                mark_group(mex->seen, dense->forwards.whole + run.parts,
                           dense->backwards.whole + run.partners);
                run = (SplitRun){run.parts + SWEEP_PAIRS, run.partners + SWEEP_PAIRS,
                                 run.count - SWEEP_PAIRS};
            }
            mex->runs[mex->run_count] = run;
            mex->run_count += run.count > 0;
        }
    }
}

/* Wants the first unseen value of a class from `value` on. */
static void want(Mex *mex, int rank, uint32_t value) {
    while (mex->seen[value]) {
        value += WANTED_SLOTS;
    }
    const uint32_t slot = value % WANTED_SLOTS;
    mex->wanted[rank][slot] = value;
    mex->wanted_since[rank][slot] = mex->swept;
    mex->tables.high[rank][slot] = value < mex->span ? (uint8_t)(value / WANTED_SLOTS) : NOT_WANTED;
}

static void replace_found(Mex *mex, uint32_t slot) {
    const uint32_t second = mex->wanted[1][slot];
    if (mex->seen[mex->wanted[0][slot]]) {
        const int64_t since = mex->seen[second] ? mex->swept : mex->wanted_since[1][slot];
        want(mex, 0, second);
        mex->wanted_since[0][slot] = since;
        want(mex, 1, mex->wanted[0][slot] + WANTED_SLOTS);
    } else if (mex->seen[second]) {
        want(mex, 1, second);
    }
}

/* A group may run past the middle; those pairs are passed over. */
static void sweep_stretch(Mex *mex, SplitRun run, int64_t first_group, int64_t groups) {
    const DenseCopy parts = mex->dense->forwards, partners = mex->dense->backwards;
    const int64_t start = run.parts + first_group * SWEEP_PAIRS;
    const int64_t other = run.partners + first_group * SWEEP_PAIRS;
    const int64_t end = run.count - first_group * SWEEP_PAIRS;
    const SweepPairs pairs = {parts.low + start, parts.high + start, partners.low + other,
                              partners.high + other};
    SweepHit hits[LONGEST_SWEEP + 1];
    const int count = mex->sequence->primitives->sweep(&pairs, (int)groups, &mex->tables, hits);
    mex->swept += groups;
    uint32_t slots = 0;
    for (int i = 0; i < count; i++) {
        for (uint32_t lanes = hits[i].lanes; lanes != 0; lanes &= lanes - 1) {
            const int64_t at = hits[i].first + __builtin_ctz(lanes);
            if (!UNLIKELY(at >= end)) {
                const uint32_t option = parts.whole[start + at] ^ partners.whole[other + at];
                mex->seen[option] = 1;
                slots |= 1U << option % WANTED_SLOTS;
            }
        }
    }
    for (; slots != 0; slots &= slots - 1) {
        replace_found(mex, (uint32_t)__builtin_ctz(slots));
    }
}

static int64_t groups_of(SplitRun run) {
    return (run.count + SWEEP_PAIRS - 1) / SWEEP_PAIRS;
}

static uint32_t least_unseen(const Mex *mex, uint32_t from) {
    return (uint32_t)((const uint8_t *)memchr(mex->seen + from, 0, mex->span + 1 - from) -
                      mex->seen);
}

/* Hits thin out as the sweep goes on, so the stretches grow. */
static uint32_t sweep(Mex *mex) {
    const Sequence *sequence = mex->sequence;
    int64_t lap = 0;
    for (int k = 0; k < mex->run_count; k++) {
        lap += groups_of(mex->runs[k]);
    }
    for (uint32_t slot = 0; slot < WANTED_SLOTS; slot++) {
        want(mex, 0, slot);
        want(mex, 1, mex->wanted[0][slot] + WANTED_SLOTS);
    }
    uint32_t least = least_unseen(mex, 0);
    for (int64_t run = 0, group = 0; least < mex->span;) {
        const int64_t left = lap - (mex->swept - mex->wanted_since[0][least % WANTED_SLOTS]);
        if (left <= 0) {
            break;
        }
        const int64_t all = groups_of(mex->runs[run]);
        const int64_t stretch = smaller(SHORTEST_STRETCH + mex->swept / 2, LONGEST_SWEEP);
        const int64_t groups = smaller(smaller(stretch, left), all - group);
        sweep_stretch(mex, mex->runs[run], group, groups);
        context_spend(sequence->context,
                      (CYCLES_PER_STRETCH + groups * CYCLES_PER_GROUP) / CYCLES_PER_UNIT);
        least = mex->seen[least] ? least_unseen(mex, least) : least;
        group = group + groups < all ? group + groups : 0;
        run = group == 0 ? (run + 1) % mex->run_count : run;
    }
    return least;
}

uint32_t dense_next_value(const Sequence *sequence, Dense *dense) {
    catch_up(sequence, dense);
    Mex mex;
    mex.sequence = sequence;
    mex.dense = dense;
    mex.run_count = 0;
    mex.span = (uint32_t)sequence->census.span;
    mex.swept = 0;
    memset(mex.seen, 0, mex.span + (size_t)2 * WANTED_SLOTS);
    single_mark_unsplit(sequence, mex.seen);
    const int64_t quota = sequence->tuning.dense_marks * (sequence->census.largest + 1);
    mark_first_runs(&mex, quota);
    context_spend(sequence->context, quota * 2 / CYCLES_PER_UNIT);
    return sweep(&mex);
}
