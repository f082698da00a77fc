#include "runtime/solve/heap/locate.h"

enum { SHORT_SCAN = 32, SCANS_PER_INDEX = 8 };

/* A counting sort. Without memory to spare, scanning goes on. */
static void build_index(Locator *locator) {
    const HeapValues *values = locator->values;
    const int64_t count = smaller(values->count, UINT32_MAX);
    int64_t largest = 0;
    for (int64_t heap = 0; heap < count; heap++) {
        largest = larger(largest, heap_value(values, heap));
    }
    const uint64_t size = (uint64_t)(largest + 3 + count);
    locator->scanned = 0;
    if (size * sizeof(uint32_t) > pool_available(locator->pool) / 2) {
        return;
    }
    uint32_t *starts = POOL_ARRAY(locator->pool, uint32_t, size);
    uint32_t *heaps = starts + largest + 3;
    for (int64_t heap = 0; heap < count; heap++) {
        starts[(size_t)heap_value(values, heap) + 2]++;
    }
    for (int64_t value = 0; value <= largest; value++) {
        starts[value + 2] += starts[value + 1];
    }
    for (int64_t heap = 0; heap < count; heap++) {
        heaps[starts[(size_t)heap_value(values, heap) + 1]++] = (uint32_t)heap;
    }
    pool_release(locator->pool, locator->starts);
    locator->starts = starts;
    locator->heaps = heaps;
    locator->indexed = count;
    locator->largest_indexed = largest;
}

static int64_t look_up(const Locator *locator, int64_t target, int64_t low, int64_t high) {
    if (target > locator->largest_indexed) {
        return -1;
    }
    const uint32_t first = locator->starts[target];
    uint32_t begin = first, end = locator->starts[target + 1];
    while (begin < end) {
        const uint32_t middle = begin + (end - begin) / 2;
        if (locator->heaps[middle] <= high) {
            begin = middle + 1;
        } else {
            end = middle;
        }
    }
    return end > first && locator->heaps[end - 1] >= low ? (int64_t)locator->heaps[end - 1] : -1;
}

static int64_t last_computed(Locator *locator, int64_t target, int64_t low, int64_t high) {
    if (locator->scanned > SCANS_PER_INDEX * locator->values->count) {
        build_index(locator);
    }
    const int64_t scan_to = larger(low, locator->indexed);
    int64_t heap = high;
    while (heap >= scan_to && heap_value(locator->values, heap) != target) {
        heap--;
    }
    locator->scanned += high - heap > SHORT_SCAN ? high - heap : 0;
    context_spend(pool_context(locator->pool), 1 + (high - heap) / 8);
    if (heap >= scan_to) {
        return heap;
    }
    return heap >= low ? look_up(locator, target, low, heap) : -1;
}

static void find_range(Locator *locator) {
    const Repeat repeat = locator->proof->repeat;
    locator->lowest = UNBOUNDED;
    for (int64_t i = 0; i < repeat.period; i++) {
        const int64_t value = heap_value(locator->values, repeat.preperiod + i);
        locator->lowest = smaller(locator->lowest, value);
        locator->highest = larger(locator->highest, value);
    }
    locator->has_range = true;
}

/* Each lap of the period is searched as the first one, for the target less that lap's rise. */
static int64_t last_periodic(Locator *locator, int64_t target, int64_t low, int64_t high) {
    const Repeat repeat = locator->proof->repeat;
    if (!locator->has_range) {
        find_range(locator);
    }
    if (target < locator->lowest) {
        return -1;
    }
    int64_t first_lap = (low - repeat.preperiod) / repeat.period;
    int64_t last_lap = (high - repeat.preperiod) / repeat.period;
    if (repeat.saltus == 0) {
        first_lap = larger(first_lap, last_lap - 1);
    } else {
        first_lap = larger(first_lap, (target - locator->highest) / repeat.saltus);
        last_lap = smaller(last_lap, (target - locator->lowest) / repeat.saltus);
    }
    for (int64_t lap = last_lap; lap >= first_lap; lap--) {
        const int64_t shift = lap * repeat.period;
        const int64_t heap = last_computed(
            locator, target - lap * repeat.saltus, larger(low - shift, repeat.preperiod),
            smaller(high - shift, repeat.preperiod + repeat.period - 1));
        if (heap >= 0) {
            return heap + shift;
        }
    }
    return -1;
}

static int64_t last_in_runs(const Proof *proof, int64_t target, int64_t low, int64_t high) {
    const int64_t period = proof->repeat.period;
    const Wide first = (Wide)target * proof->run;
    if (first >= period) {
        return -1;
    }
    const int64_t last = smaller(saturated(first + proof->run - 1), period - 1);
    const int64_t place = high % period;
    const int64_t heap = high - place + (place >= first ? smaller(place, last) : last - period);
    return heap >= low ? heap : -1;
}

int64_t locate_last(Locator *locator, int64_t target, int64_t low, int64_t high) {
    const Proof *proof = locator->proof;
    if (proof->run != 0) {
        return last_in_runs(proof, target, low, high);
    }
    if (proof->theorem != NULL && high >= proof->repeat.preperiod) {
        const int64_t start = proof->repeat.preperiod;
        const int64_t heap = last_periodic(locator, target, larger(low, start), high);
        if (heap >= 0) {
            return heap;
        }
        high = start - 1;
    }
    return high >= low ? last_computed(locator, target, low, high) : -1;
}
