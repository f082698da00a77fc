/* Large or listed subtraction sets. Neighbouring heaps reach neighbouring values by the same take,
 * so one load serves a whole block of heaps.
 *
 * Invariant: a take at least as long as the block, and below its first heap, leads from every heap
 * of the block to one already computed; only the other takes are tried heap by heap. Once a value
 * outgrows a byte, all of them are. */
#include <string.h>

#include "runtime/solve/heap/kernels/block_scan.h"
#include "runtime/solve/heap/kernels/take_list.h"

/* Ranges longer than this, on average, are better served by sliding windows. */
enum { SHORT_RANGE = 16 };

typedef struct {
    TakeList takes;
    BlockScan scan;
    VEC(uint8_t) marks;
} Blocks;

static bool suits(const HeapRules *rules) {
    if (rules->listed) {
        return !rules->splits && !rules->guarded;
    }
    return kernel_subtraction_size(rules) <= SHORT_RANGE * (int64_t)rules->term_count;
}

static void *start(Kernel *kernel) {
    Blocks *state = POOL_NEW(kernel->pool, Blocks);
    state->takes.with_terms = true;
    state->scan = block_scan_choose(kernel->options.portable);
    return state;
}

static void add_option(BlockOptions *options, int64_t lane, unsigned value) {
    options->planes[value / 8][lane] |= (uint8_t)(1U << value % 8);
}

static uint32_t least_missing(const BlockOptions *options, int64_t lane) {
    for (uint32_t plane = 0; plane < BLOCK_PLANES; plane++) {
        if (options->planes[plane][lane] != UINT8_MAX) {
            return 8 * plane + (uint32_t)__builtin_ctz(~(unsigned)options->planes[plane][lane]);
        }
    }
    return 8 * BLOCK_PLANES;
}

/* Returns the work done. */
static int64_t compute_block(Kernel *kernel, int64_t count) {
    const Blocks *state = kernel->state;
    const Integers *takes = &state->takes.partial;
    const HeapValues *values = &kernel->values;
    const int64_t first = values->count, end = smaller(count, first + BLOCK_HEAPS);
    const size_t far_end = takes_below(takes, first);
    const size_t near_end = takes_below(takes, smaller(first, BLOCK_HEAPS));
    BlockOptions options = {{{0}}};
    if (near_end < far_end) {
        state->scan((const uint8_t *)values->items + first, takes->items + near_end,
                    far_end - near_end, kernel->largest, &options);
    }
    size_t whole = takes_below(&state->takes.whole, first);
    for (int64_t heap = first; heap < end && values->width == 1; heap++) {
        const uint8_t *here = (const uint8_t *)values->items + heap;
        for (size_t i = 0; i < near_end; i++) {
            add_option(&options, heap - first, here[-takes->items[i]]);
        }
        for (size_t i = far_end; i < takes->count && takes->items[i] < heap; i++) {
            add_option(&options, heap - first, here[-takes->items[i]]);
        }
        if (whole < state->takes.whole.count && state->takes.whole.items[whole] == heap) {
            add_option(&options, heap - first, 0);
            whole++;
        }
        kernel_append(kernel, least_missing(&options, heap - first));
    }
    return BLOCK_HEAPS + 4 * (int64_t)near_end + (int64_t)far_end * (kernel->largest + 32) / 256;
}

static int64_t compute_wide_heap(Kernel *kernel) {
    Blocks *state = kernel->state;
    const size_t size = (size_t)kernel->largest + 2;
    VEC_RESERVE(kernel->pool, &state->marks, size);
    uint8_t *marks = memset(state->marks.items, 0, size);
    const int64_t tried =
        take_list_mark(&state->takes, &kernel->values, kernel->values.count, marks);
    kernel_append(kernel, (uint32_t)((uint8_t *)memchr(marks, 0, size) - marks));
    return 4 + tried / 16;
}

static void extend(Kernel *kernel, int64_t count) {
    Blocks *state = kernel->state;
    take_list_cover(&state->takes, kernel, count - 1);
    while (kernel->values.count < count) {
        const int64_t work =
            kernel->values.width == 1 ? compute_block(kernel, count) : compute_wide_heap(kernel);
        context_spend(pool_context(kernel->pool), work);
    }
}

const Method block_method = {"blocks of heaps", suits, start, extend, NULL};
