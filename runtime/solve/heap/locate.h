/* Finds heaps by their value, among those computed and those that a proved period describes. It
 * scans at first, and builds an index once the scanning has cost more than that would. */
#ifndef GRUNDY_SOLVE_HEAP_LOCATE_H
#define GRUNDY_SOLVE_HEAP_LOCATE_H

#include "runtime/solve/heap/proof.h"

typedef struct {
    Pool *pool;
    const HeapValues *values;
    const Proof *proof;
    int64_t scanned; /* since the index was built */
    /* Of the first `indexed` heaps, those of value v are heaps[starts[v]] to heaps[starts[v+1]-1],
     * ascending. One block holds both. */
    uint32_t *starts, *heaps;
    int64_t indexed, largest_indexed;
    /* The range of the values in the first period. */
    bool has_range;
    int64_t lowest, highest;
} Locator;

/* The largest heap from `low` to `high` of value `target`, or -1. All of them must be known. */
int64_t locate_last(Locator *locator, int64_t target, int64_t low, int64_t high);

#endif
