/* An offset is applied as early as its sources are known, because the earlier, the more heaps share
 * each load: a round ahead, then at the start of a block, then of a chunk, then heap by heap.
 *
 * Invariant: the history holds the common heaps before the next one to guess, and zeros from there
 * on. So each guess sees all of its common options, given that the guesses before it are right. */
#include "runtime/solve/heap/octal/blocks/predict.h"

#include <string.h>

#include "runtime/solve/heap/octal/blocks/plan.h"

enum { TWO_ROUNDS = 2 * ROUND_HEAPS, THREE_ROUNDS = 3 * ROUND_HEAPS, ALIGNMENT = 64 };

struct Predictor {
    Sequence *sequence;
    Window history;
    SparseMask history_mask;
    int64_t exact; /* the history before this heap is known to be right */
    /* The planes of options for each block of two rounds, which take turns. */
    VEC(uint8_t) options;
    BlockPlan plan;
};

Predictor *predict_new(Sequence *sequence) {
    Predictor *predictor = POOL_NEW(sequence->pool, Predictor);
    predictor->sequence = sequence;
    return predictor;
}

/* Far enough back for every offset, if memory allows. */
static int64_t history_wanted(const Sequence *sequence, int64_t rows) {
    const int64_t farthest =
        sequence->values->count - quiet_heaps(sequence) + sequence->code.largest_take;
    const int64_t bytes =
        smaller(sequence->tuning.plane_bytes, (int64_t)(pool_available(sequence->pool) / 4));
    int64_t behind = TWO_ROUNDS;
    while (behind < farthest && 4 * behind * rows <= bytes) {
        behind *= 2;
    }
    return behind;
}

static void fit_history(Predictor *predictor, PlanKey key) {
    Window *history = &predictor->history;
    const int64_t rows = key.ceiling / 16 + 1;
    const int64_t behind = history_wanted(predictor->sequence, rows);
    if (rows != history->rows || behind > history->behind ||
        !same_mask(key.mask, predictor->history_mask)) {
        predictor->plan.ready = false;
        predictor->history_mask = key.mask;
        predictor->exact = 1;
        window_reset(predictor->sequence->pool, history, rows, behind, THREE_ROUNDS);
    }
}

static size_t block_bytes(const BlockPlan *plan) {
    return (size_t)plan->words * 8 * BLOCK_HEAPS;
}

static uint8_t *block_options(const Predictor *predictor, int64_t start, int block) {
    uint8_t *const bytes = predictor->options.items;
    const size_t turn = (size_t)(start / ROUND_HEAPS % 2);
    return bytes + -(uintptr_t)bytes % ALIGNMENT +
           (turn * ROUND_BLOCKS + (size_t)block) * block_bytes(&predictor->plan);
}

/* Brings the history level with the known values. */
static void record_known(Predictor *predictor) {
    const HeapValues *values = predictor->sequence->values;
    const BlockPlan *plan = &predictor->plan;
    Window *history = &predictor->history;
    window_cut(history, predictor->exact);
    window_advance(history, values->count);
    for (int64_t heap = larger(predictor->exact, history->origin); heap < values->count; heap++) {
        const uint32_t index = plan->indices[heap & 1][heap_value(values, heap)];
        if (index != NO_INDEX) {
            window_at(history, heap)[plan->commons[index].plane_start] = plan->commons[index].bit;
        }
    }
    history->written = predictor->exact = values->count;
}

void predict_prepare(Predictor *predictor) {
    BlockPlan *plan = &predictor->plan;
    const PlanKey key = block_plan_key(predictor->sequence);
    fit_history(predictor, key);
    if (!plan->ready || key.rare_count != plan->key.rare_count || key.planes != plan->key.planes) {
        block_plan_make(plan, predictor->sequence, key, &predictor->history);
    }
    VEC_RESERVE(predictor->sequence->pool, &predictor->options,
                block_bytes(plan) * 2 * ROUND_BLOCKS + ALIGNMENT);
    record_known(predictor);
}

void predict_keep(Predictor *predictor) {
    predictor->exact = predictor->sequence->values->count;
    window_advance(&predictor->history, predictor->exact);
}

typedef void (*PullLoop)(uint8_t *, const uint8_t *, const int32_t *, const LoadGroups *);

static void pull_all(const Predictor *predictor, const Pulls *pulls, PullLoop loop,
                     uint8_t *options, int64_t heap) {
    const uint8_t *const base = window_at(&predictor->history, heap);
    for (size_t k = 0; k < pulls->count; k++) {
        const Pull *pull = &pulls->items[k];
        loop(options + (ptrdiff_t)pull->plane * BLOCK_HEAPS, base, predictor->plan.places.items,
             &pull->groups);
    }
}

/* At least NO_INDEX if the option is rare. */
static inline uint32_t option_index(const BlockPlan *plan, const HeapValues *values, int64_t heap,
                                    Offset offset) {
    const int64_t source = heap - offset.distance;
    return plan->indices[source & 1][heap_value(values, source)] ^ offset.index;
}

void predict_early(Predictor *predictor, int64_t start, int block) {
    const BlockPlan *plan = &predictor->plan;
    const HeapValues values = *predictor->sequence->values;
    const int64_t first = start + (int64_t)block * BLOCK_HEAPS;
    uint8_t *const options = block_options(predictor, start, block);
    memset(options, 0, block_bytes(plan));
    pull_all(predictor, &plan->early_pulls, predictor->sequence->primitives->pull_block, options,
             first);
    for (size_t k = 0; k < plan->distant.count; k++) {
        const Offset offset = plan->distant.items[k];
        for (int lane = 0; lane < BLOCK_HEAPS; lane++) {
            const uint32_t index = option_index(plan, &values, first + lane, offset);
            if (index / 8 < (uint32_t)plan->key.planes) {
                options[index / 8 * BLOCK_HEAPS + (uint32_t)lane] |= (uint8_t)(1U << index % 8);
            }
        }
    }
}

/* Guesses one heap from the offsets themselves; see Chunk.overflow. */
static int predict_beyond_planes(void *data, int64_t heap) {
    Predictor *predictor = data;
    const BlockPlan *plan = &predictor->plan;
    const HeapValues values = *predictor->sequence->values;
    const size_t indices = (size_t)plan->key.ceiling / 2;
    uint8_t seen[NO_INDEX + MAX_CEILING / 2];
    memset(seen, 0, indices);
    for (size_t k = 0; k < plan->offsets.count; k++) {
        seen[option_index(plan, &values, heap, plan->offsets.items[k])] = 1;
    }
    predictor->sequence->tally.overflows++;
    const uint8_t *const missing = memchr(seen, 0, indices);
    return missing == NULL ? -1 : (int)(missing - seen);
}

int64_t predict_round(Predictor *predictor, int64_t start, int64_t end) {
    const BlockPlan *plan = &predictor->plan;
    const Primitives *primitives = predictor->sequence->primitives;
    Chunk chunk = {.words = plan->words,
                   .limit = 8 * plan->key.planes,
                   .rows = plan->rows.items,
                   .word_stride = (size_t)plan->key.ceiling / 2 * ROW_LENGTH,
                   .commons = plan->commons,
                   .values = *predictor->sequence->values,
                   .overflow = predict_beyond_planes,
                   .data = predictor};
    int lane = 0;
    for (int done = CHUNK_HEAPS; done == CHUNK_HEAPS && start + lane < end; lane += done) {
        uint8_t *const options =
            block_options(predictor, start, lane / BLOCK_HEAPS) + lane % BLOCK_HEAPS;
        chunk.start = start + lane;
        chunk.options = options;
        chunk.history = window_at(&predictor->history, chunk.start);
        if (lane % BLOCK_HEAPS == 0) {
            pull_all(predictor, &plan->block_pulls, primitives->pull_block, options, chunk.start);
        }
        pull_all(predictor, &plan->chunk_pulls, primitives->pull_chunk, options, chunk.start);
        done = primitives->settle(&chunk);
    }
    predictor->history.written = start + lane;
    return smaller(start + lane, end);
}
