/* Chooses between the methods: blocks (blocks.h) while there is a sparse space and no rare heap has
 * come for a while, and otherwise one heap at a time (dense.h, single.h). The choice depends only
 * on the values and the counts asked for, never on time, threads or the processor. */
#include "runtime/solve/heap/kernels/splitting.h"

#include "runtime/solve/heap/octal/blocks/blocks.h"
#include "runtime/solve/heap/octal/census.h"
#include "runtime/solve/heap/octal/dense.h"
#include "runtime/solve/heap/octal/single.h"

/* See SplittingTuning. */
enum {
    SPARSE_RATIO = 8,
    MARKS = 12,
    DENSE_MARKS = 5,
    FIRST_BLOCK = 2048,
    BLOCK_QUIET = 256,
    CREW_QUIET = 8192,
    PLANE_BYTES = 1 << 27,
    OVERFLOW_RATE = 160,
    WITNESS_REACH = 1 << 15,
    PROOF_SLICE = 1 << 23,
};

struct Splitting {
    Sequence sequence;
    int threads;
    SingleScratch scratch;
    Dense dense;
    BlockMethod *blocks; /* NULL until it is needed */
    int64_t goal;
};

SplittingTuning splitting_default_tuning(void) {
    return (SplittingTuning){.sparse_ratio = SPARSE_RATIO,
                             .marks = MARKS,
                             .dense_marks = DENSE_MARKS,
                             .first_block = FIRST_BLOCK,
                             .block_quiet = BLOCK_QUIET,
                             .crew_quiet = CREW_QUIET,
                             .plane_bytes = PLANE_BYTES,
                             .overflow_rate = OVERFLOW_RATE,
                             .witness_reach = WITNESS_REACH,
                             .proof_slice = PROOF_SLICE};
}

void splitting_tune(Splitting *kernel, const SplittingTuning *tuning) {
    kernel->sequence.tuning = *tuning;
}

const SplittingTally *splitting_tally(const Splitting *kernel) {
    return &kernel->sequence.tally;
}

static void list_takes(Sequence *sequence) {
    for (int take = 0; take <= sequence->code.largest_take; take++) {
        const int digit = sequence->code.digits[take];
        if (digit & LEAVES_ONE) {
            sequence->plain_takes[sequence->plain_count++] = take;
        }
        if (digit & (LEAVES_TWO | LEAVES_TWO_UNEQUAL)) {
            sequence->splits[sequence->split_count++] = (Split){take, !(digit & LEAVES_TWO)};
        }
    }
}

Splitting *splitting_new(Pool *pool, const OctalCode *code, HeapValues *values, int threads,
                         bool portable) {
    Splitting *kernel = POOL_NEW(pool, Splitting);
    Sequence *sequence = &kernel->sequence;
    const Primitives *vector = portable ? NULL : primitives_avx2();
    kernel->threads = threads;
    sequence->pool = pool;
    sequence->context = pool_context(pool);
    sequence->primitives = vector != NULL ? vector : primitives_portable();
    sequence->tuning = splitting_default_tuning();
    sequence->code = *code;
    sequence->values = values;
    list_takes(sequence);
    return kernel;
}

static void add_one_heap(Splitting *kernel) {
    Sequence *sequence = &kernel->sequence;
    census_append(sequence, dense_suits(sequence) ? dense_next_value(sequence, &kernel->dense)
                                                  : single_next_value(sequence, &kernel->scratch));
    sequence->tally.sparse_heaps += sequence->space.in_use;
    sequence->tally.dense_heaps += !sequence->space.in_use;
}

static void add_blocks(Splitting *kernel) {
    if (kernel->blocks == NULL) {
        kernel->blocks = blocks_new(&kernel->sequence, kernel->threads);
    }
    blocks_extend(kernel->blocks, kernel->goal);
}

static void reach_goal(void *data) {
    Splitting *kernel = data;
    Sequence *sequence = &kernel->sequence;
    census_catch_up(sequence);
    while (sequence->values->count < kernel->goal) {
        census_review(sequence);
        if (blocks_suit(sequence, kernel->goal)) {
            add_blocks(kernel);
        } else {
            add_one_heap(kernel);
        }
    }
}

void splitting_extend(Splitting *kernel, int64_t count) {
    kernel->goal = count;
    const bool reached = context_try(kernel->sequence.context, reach_goal, kernel);
    if (kernel->blocks != NULL) {
        blocks_rest(kernel->blocks);
    }
    if (!reached) {
        context_rethrow(kernel->sequence.context);
    }
}

void splitting_report(Splitting *kernel, PeriodReport *report) {
    census_report(&kernel->sequence, report);
}
