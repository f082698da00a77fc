#include "runtime/solve/heap/values.h"

#include <string.h>

static int width_for(uint32_t value) {
    if (value <= UINT8_MAX) {
        return 1;
    }
    return value <= UINT16_MAX ? 2 : 4;
}

/* Growing by an eighth keeps repeated calls cheap and wastes little of a large budget. */
static int64_t capacity_for(const HeapValues *values, int64_t count) {
    if (count <= values->capacity) {
        return values->capacity;
    }
    const int64_t grown = values->capacity + values->capacity / 8 + 64;
    return count > grown ? count : grown;
}

/* From the end backwards, so that no item is overwritten before it is read. */
static void widen_in_place(HeapValues *values, int width) {
    const HeapValues narrow = *values;
    values->width = width;
    for (int64_t heap = values->count - 1; heap >= 0; heap--) {
        const uint32_t value = heap_value(&narrow, heap);
        const uint16_t half = (uint16_t)value;
        char *const place = (char *)values->items + heap * width;
        if (width == 2) {
            memcpy(place, &half, sizeof half);
        } else {
            memcpy(place, &value, sizeof value);
        }
    }
}

void heap_values_reserve(Pool *pool, HeapValues *values, int64_t count, uint32_t largest) {
    const int needed = width_for(largest);
    if (count <= values->capacity && needed <= values->width) {
        return;
    }
    const int width = needed > values->width ? needed : values->width;
    const int64_t capacity = capacity_for(values, count);
    const uint64_t items = (uint64_t)capacity + HEAP_VALUES_PADDING;
    values->items = pool_resize(pool, values->items, items, (size_t)width);
    values->capacity = capacity;
    if (width != values->width) {
        widen_in_place(values, width);
    }
}

void heap_values_replay(Pool *pool, HeapValues *values, SequenceKeeper *keeper, int64_t count) {
    const HeapValues *saved = &keeper->saved;
    const int64_t end = count < saved->count ? count : saved->count;
    if (end <= values->count) {
        return;
    }
    uint32_t bits = 0;
    for (int64_t heap = values->count; saved->width > 1 && heap < end; heap++) {
        bits |= heap_value(saved, heap);
    }
    heap_values_reserve(pool, values, end, bits);
    for (int64_t heap = values->count; heap < end; heap++) {
        heap_value_set(values, heap, heap_value(saved, heap));
    }
    values->count = end;
    if (end == saved->count) {
        pool_free(keeper->saved_pool);
        keeper->saved_pool = NULL;
        keeper->saved = (HeapValues){0};
    }
}
