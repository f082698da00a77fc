/* A sequence of Sprague-Grundy values, stored as narrowly as its largest allows. */
#ifndef GRUNDY_SOLVE_HEAP_VALUES_H
#define GRUNDY_SOLVE_HEAP_VALUES_H

#include "runtime/base/pool.h"

/* This many bytes after the last item of the capacity may be read, so that vector loads need no
 * special case at the end. Bytes beyond the items that have been set hold nothing in particular. */
enum { HEAP_VALUES_PADDING = 64 };

/* All zeros is an empty sequence. */
typedef struct {
    void *items;
    int width;     /* bytes in each item: 1, 2 or 4 */
    int64_t count; /* heaps 0 to count - 1 are known */
    int64_t capacity;
} HeapValues;

static inline uint32_t heap_value(const HeapValues *values, int64_t heap) {
    switch (values->width) {
    case 1:
        return ((const uint8_t *)values->items)[heap];
    case 2:
        return ((const uint16_t *)values->items)[heap];
    default:
        return ((const uint32_t *)values->items)[heap];
    }
}

/* The heap must be below the capacity, and the value must fit: see heap_values_reserve. */
static inline void heap_value_set(HeapValues *values, int64_t heap, uint32_t value) {
    switch (values->width) {
    case 1:
        ((uint8_t *)values->items)[heap] = (uint8_t)value;
        break;
    case 2:
        ((uint16_t *)values->items)[heap] = (uint16_t)value;
        break;
    default:
        ((uint32_t *)values->items)[heap] = value;
    }
}

/* Makes room for `count` items and widens them until `largest` fits. The items may move; those
 * below values->count are kept. On failure nothing changes. Always pass the same pool. */
void heap_values_reserve(Pool *pool, HeapValues *values, int64_t count, uint32_t largest);

/* Ties a sequence to a checkpoint. */
typedef struct {
    /* Values from an earlier run, taken in place of computing them. If there is a pool for them, it
     * is freed once they are used up. */
    HeapValues saved;
    Pool *saved_pool;
    /* Called about ten times a second during long work; the values counted are final. May be NULL.
     */
    void (*grew)(void *data, const HeapValues *values);
    void *data;
} SequenceKeeper;

/* Takes saved values until there are `count` or the saved ones run out. */
void heap_values_replay(Pool *pool, HeapValues *values, SequenceKeeper *keeper, int64_t count);

#endif
