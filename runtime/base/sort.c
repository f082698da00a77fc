/* Quicksort parts the items into stretches that qsort does in a few milliseconds. */
#include "runtime/base/sort.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Context *context;
    size_t size;
    int (*compare)(const void *, const void *);
} Sorting;

static void swap(char *left, char *right, size_t size) {
    size_t at = 0;
    for (uint64_t word; at + sizeof word <= size; at += sizeof word) {
        memcpy(&word, left + at, sizeof word);
        memmove(left + at, right + at, sizeof word);
        memcpy(right + at, &word, sizeof word);
    }
    for (; at < size; at++) {
        char byte = left[at];
        left[at] = right[at];
        right[at] = byte;
    }
}

/* Returns the place of the pivot, with none larger before it and none smaller after. Both scans
 * stop at an equal item, so that many of those are still parted evenly. */
static size_t partition(const Sorting *sorting, char *items, size_t count) {
    size_t size = sorting->size;
    uint64_t scattered = (uint64_t)count * UINT64_C(0x9E3779B97F4A7C15) >> 24;
    swap(items, items + (count / 4 + (size_t)(scattered % (count / 2))) * size, size);
    size_t low = 1;
    size_t high = count - 1;
    for (;;) {
        for (; low <= high && sorting->compare(items + low * size, items) < 0; low++) {
            HEED_LIMITS(sorting->context, low);
        }
        for (; low <= high && sorting->compare(items + high * size, items) > 0; high--) {
            HEED_LIMITS(sorting->context, high);
        }
        if (low >= high) {
            swap(items, items + high * size, size);
            return high;
        }
        HEED_LIMITS(sorting->context, low);
        swap(items + low++ * size, items + high-- * size, size);
    }
}

void sort_items(Context *context, void *items, size_t count, size_t size,
                int (*compare)(const void *, const void *)) {
    while (count > HEED_INTERVAL) {
        size_t before = partition(&(Sorting){context, size, compare}, items, count);
        size_t after = count - before - 1;
        char *rest = (char *)items + (before + 1) * size;
        /* Recursion takes the shorter side, so it is never deep. */
        bool is_first_shorter = before < after;
        sort_items(context, is_first_shorter ? items : rest, is_first_shorter ? before : after,
                   size, compare);
        items = is_first_shorter ? rest : items;
        count = is_first_shorter ? after : before;
    }
    if (count > 1) {
        qsort(items, count, size, compare);
    }
}
