#include "runtime/solve/heap/kernels/take_list.h"

#include <stdlib.h>

#include "runtime/base/ahead.h"

/* Listing ahead may cost this much more than the last listing did. */
enum { AHEAD_WORK = 1000000, AHEAD_FACTOR = 16 };

static int compare_takes(const void *left, const void *right) {
    const int64_t a = *(const int64_t *)left, b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

/* The takes from `low` to `high` that leave `parts` heaps, in no order. */
static Integers gather(const TakeList *list, const HeapRules *rules, const Integers *listed,
                       int parts, int64_t low, int64_t high) {
    Integers found = {0};
    for (size_t i = 0; i < listed->count; i++) {
        if (listed->items[i] >= low && listed->items[i] <= high) {
            VEC_PUSH(list->scratch, &found, listed->items[i]);
        }
    }
    for (size_t i = 0; list->with_terms && i < rules->term_count; i++) {
        Progression takes = rules->terms[i].takes;
        if (rules->terms[i].parts == parts && progression_clip(&takes, low, high)) {
            const int64_t size = progression_size(takes);
            for (int64_t j = 0; j < size; j++) {
                VEC_PUSH(list->scratch, &found, takes.first + j * takes.step);
            }
            context_spend(pool_context(list->scratch), size);
        }
    }
    return found;
}

/* There is room for them, so this cannot fail. */
static void append_in_order(Integers *takes, Integers *fresh) {
    if (fresh->count > 1) {
        qsort(fresh->items, fresh->count, sizeof *fresh->items, compare_takes);
    }
    for (size_t i = 0; i < fresh->count; i++) {
        if (i == 0 || fresh->items[i] != fresh->items[i - 1]) {
            takes->items[takes->count++] = fresh->items[i];
        }
    }
}

typedef struct {
    const Kernel *kernel;
    TakeList *list;
    int64_t high;
    Integers takes;
} Listing;

static void run_listed_rules(void *data) {
    Listing *listing = data;
    const HeapOptions *options = &listing->kernel->options;
    Context *context = pool_context(listing->kernel->pool);
    int64_t before = context_work_done(context);
    listing->takes.count = 0;
    options->list_takes(options->list_takes_data, listing->high, listing->list->scratch,
                        &listing->takes);
    listing->list->work = context_work_done(context) - before;
}

/* Lists further than is needed, so as to list seldom. The rules may fail out there, or never end,
 * and that must not spoil the answer for a smaller heap. */
static Listing list_ahead(TakeList *list, const Kernel *kernel, int64_t heap) {
    Context *context = pool_context(kernel->pool);
    Listing ahead = {kernel, list, .high = smaller(2 * heap, kernel->largest_asked)};
    if (ahead.high > heap && attempt_ahead(context, AHEAD_WORK + AHEAD_FACTOR * list->work,
                                           run_listed_rules, &ahead) == ATTEMPT_DONE) {
        return ahead;
    }
    Listing needed = {kernel, list, .high = heap};
    if (context_attempt(context, INT64_MAX, run_listed_rules, &needed) == ATTEMPT_FAILED) {
        if (ahead.high == kernel->largest_asked) {
            run_listed_rules(&ahead); /* to fail in the heap that was asked about */
        }
        context_rethrow(context);
    }
    return needed;
}

void take_list_cover(TakeList *list, const Kernel *kernel, int64_t heap) {
    if (heap <= list->known) {
        return;
    }
    pool_free(list->scratch); /* left by a failure */
    list->scratch = NULL;
    list->scratch = pool_new(kernel->pool);
    Listing listed =
        kernel->rules->listed ? list_ahead(list, kernel, heap) : (Listing){.high = 2 * heap};
    int64_t high = listed.high;
    Integers partial = gather(list, kernel->rules, &listed.takes, 1, list->known + 1, high);
    Integers whole = gather(list, kernel->rules, &listed.takes, 0, list->known + 1, high);
    VEC_RESERVE(kernel->pool, &list->partial, partial.count);
    VEC_RESERVE(kernel->pool, &list->whole, whole.count);
    append_in_order(&list->partial, &partial);
    append_in_order(&list->whole, &whole);
    list->known = high;
    pool_free(list->scratch);
    list->scratch = NULL;
}

size_t takes_below(const Integers *takes, int64_t bound) {
    size_t low = 0, high = takes->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (takes->items[middle] < bound) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool take_list_empties(const TakeList *list, int64_t heap) {
    const size_t index = takes_below(&list->whole, heap);
    return index < list->whole.count && list->whole.items[index] == heap;
}

int64_t take_list_mark(const TakeList *list, const HeapValues *values, int64_t heap,
                       uint8_t *marks) {
    const size_t count = takes_below(&list->partial, heap);
    const int64_t *takes = list->partial.items;
    /* A copy, which the stores to `marks` cannot be thought to change. */
    const HeapValues known = *values;
    if (known.width == 2) {
        const uint16_t *here = (const uint16_t *)known.items + heap;
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++) {
            marks[here[-takes[i]]] = 1;
        }
    } else {
        for (size_t i = 0; i < count; i++) {
            marks[heap_value(&known, heap - takes[i])] = 1;
        }
    }
    marks[0] |= take_list_empties(list, heap);
    return (int64_t)count;
}
