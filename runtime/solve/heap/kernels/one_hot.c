/* Small subtraction sets. The value v of a recent heap is held as the word 1 << v, so the options
 * of a heap are the OR of a few words, and its own word is their lowest zero bit.
 *
 * Invariant: within a chunk, recent[i] is the word of the chunk's heap i, for i from minus the
 * largest take up to the heap being computed. */
#include "runtime/solve/heap/kernels/kernel.h"

enum { GROUP = 8, MOST_TAKES = 3 * GROUP, LARGEST_TAKE = 1024, CHUNK = 2048 };

typedef struct {
    /* The takes other than 1, repeated to fill whole groups. */
    int64_t takes[MOST_TAKES];
    int groups;
    bool takes_one; /* the last word is then used from a register */
    uint64_t words[LARGEST_TAKE + CHUNK];
} OneHot;

static bool suits(const HeapRules *rules) {
    const int64_t size = kernel_subtraction_size(rules);
    return size >= 1 && size <= MOST_TAKES && rules->largest_take <= LARGEST_TAKE;
}

static void *start(Kernel *kernel) {
    OneHot *state = POOL_NEW(kernel->pool, OneHot);
    int count = 0;
    for (int64_t take = 1; take <= kernel->rules->largest_take; take++) {
        unsigned distinct = 0;
        if ((heap_rules_digit(kernel->rules, take, &distinct) & 2) == 0) {
            continue;
        }
        if (take == 1) {
            state->takes_one = true;
        } else {
            state->takes[count++] = take;
        }
    }
    state->groups = (int)larger(1, (count + GROUP - 1) / GROUP);
    for (int i = count; i < MOST_TAKES; i++) {
        state->takes[i] = count > 0 ? state->takes[0] : 1;
    }
    return state;
}

/* For the heaps that some take exceeds or empties. */
static uint32_t small_heap_value(const Kernel *kernel, int64_t heap) {
    uint64_t seen = 0;
    for (size_t i = 0; i < kernel->rules->term_count; i++) {
        Progression rests;
        if (term_rests(&kernel->rules->terms[i], heap, &rests)) {
            for (int64_t rest = rests.first; rest <= rests.last; rest += rests.step) {
                seen |= UINT64_C(1) << heap_value(&kernel->values, rest);
            }
        }
    }
    return (uint32_t)__builtin_ctzll(~seen);
}

/* Inlined for each number of groups, so that the loop over the takes unrolls. */
static inline __attribute__((always_inline)) void compute_chunk(const OneHot *state, int groups,
                                                                bool takes_one, uint64_t *recent,
                                                                uint8_t *values, int64_t length) {
    const uint64_t *sources[MOST_TAKES];
#pragma GCC unroll 24
    for (int j = 0; j < groups * GROUP; j++) {
        sources[j] = recent - state->takes[j];
    }
    uint64_t word = recent[-1];
    for (int64_t i = 0; i < length; i++) {
        uint64_t seen = 0;
#pragma GCC unroll 24
        for (int j = groups * GROUP - 1; j >= 0; j--) {
            seen |= sources[j][i];
        }
        __asm__("" : "+r"(seen)); /* keeps the last word out of the long chain of ORs */
        seen |= takes_one ? word : 0;
        word = ~seen & (seen + 1);
        recent[i] = word;
        values[i] = (uint8_t)__builtin_ctzll(word);
    }
}

static void extend(Kernel *kernel, int64_t count) {
    OneHot *state = kernel->state;
    HeapValues *values = &kernel->values;
    const int64_t largest_take = kernel->rules->largest_take;
    while (values->count < count && values->count <= largest_take) {
        kernel_append(kernel, small_heap_value(kernel, values->count));
    }
    uint64_t *recent = state->words + LARGEST_TAKE;
    while (values->count < count) {
        const int64_t length = smaller(CHUNK, count - values->count);
        uint8_t *next = (uint8_t *)values->items + values->count;
        for (int64_t i = -largest_take; i < 0; i++) {
            recent[i] = UINT64_C(1) << next[i];
        }
        if (state->groups == 1 && state->takes_one) {
            compute_chunk(state, 1, true, recent, next, length);
        } else if (state->groups == 1) {
            compute_chunk(state, 1, false, recent, next, length);
        } else if (state->groups == 2) {
            compute_chunk(state, 2, state->takes_one, recent, next, length);
        } else {
            compute_chunk(state, 3, state->takes_one, recent, next, length);
        }
        values->count += length;
        context_spend(pool_context(kernel->pool), 1 + length * state->groups / 4);
    }
}

const Method one_hot_method = {"one-hot words", suits, start, extend, NULL};
