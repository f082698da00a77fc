#include "runtime/analysis/table/summary.h"

#include <limits.h>
#include <string.h>

#include "runtime/base/sort.h"

enum { DENSE_LIMIT = 1 << 24, HEAP_BATCH = 1 << 16 };

typedef struct {
    Pool *pool;
    Store *store;
    Integers dense;                       /* how often each small number came */
    Interner spellings;                   /* of all other cells */
    Bars sparse;                          /* one for each spelling */
    uint32_t outcome_bars[UCHAR_MAX + 1]; /* by its letter: 1 more than the index of its bar */
    Text spelling;
    Cell last;
    Arena last_arena;
    bool as_outcomes;
} Tally;

static inline void count_dense(Tally *tally, int64_t number, int64_t times) {
    while ((size_t)number >= tally->dense.count) {
        HEED_LIMITS(pool_context(tally->pool), tally->dense.count);
        VEC_PUSH(tally->pool, &tally->dense, 0);
    }
    tally->dense.items[number] += times;
}

static void count_sparse(Tally *tally, Cell cell) {
    Text *spelling = &tally->spelling;
    spelling->bytes.count = 0;
    cell_print(spelling, tally->store, cell, PRINT_WHOLE);
    const uint8_t *key = (const uint8_t *)text_string(spelling);
    uint32_t index = interner_add(&tally->spellings, key, spelling->bytes.count + 1);
    if (index == tally->sparse.count) {
        bool is_number = cell_is_number(cell);
        VEC_PUSH(tally->pool, &tally->sparse,
                 (Bar){is_number, is_number ? cell.value.integer : index, 0});
    }
    tally->sparse.items[index].count++;
    tally->outcome_bars[(unsigned char)cell.outcome] = cell.outcome != 0 ? index + 1 : 0;
}

static void tally_add(Tally *tally, Cell cell) {
    tally->last = cell;
    if (cell_is_number(cell) && cell.value.integer >= 0 && cell.value.integer < DENSE_LIMIT) {
        count_dense(tally, cell.value.integer, 1);
        return;
    }
    uint32_t bar = tally->outcome_bars[(unsigned char)cell.outcome];
    if (bar != 0) {
        tally->sparse.items[bar - 1].count++;
        return;
    }
    count_sparse(tally, cell);
    arena_release(&tally->last_arena, 0);
    tally->last.value = value_keep(&tally->last_arena, cell.value);
}

/* Neighbours are often equal; counting them apart keeps one increment from waiting for another. */
enum { COUNTED_BLOCK = 240, FEW_VALUES = 16 };

/* A pass for each value, in a loop of fixed length that the compiler turns into vector code.
 * Returns false, having counted nothing, if there are too many values for that to pay. */
static bool count_block(const uint8_t *bytes, uint32_t *counts) {
    uint8_t largest = 0;
    for (int i = 0; i < COUNTED_BLOCK; i++) {
        largest = bytes[i] > largest ? bytes[i] : largest;
    }
    for (uint8_t value = 0; value <= largest && largest < FEW_VALUES; value++) {
        uint8_t count = 0;
#pragma GCC unroll 15
        for (int i = 0; i < COUNTED_BLOCK; i++) {
            count += bytes[i] == value;
        }
        counts[value] += count;
    }
    return largest < FEW_VALUES;
}

static void count_bytes(Tally *tally, const uint8_t *bytes, int64_t length) {
    uint32_t counts[4][256] = {{0}};
    int64_t at = 0;
    while (at + COUNTED_BLOCK <= length && count_block(bytes + at, counts[0])) {
        at += COUNTED_BLOCK;
    }
    for (; at + 4 <= length; at += 4) {
        counts[0][bytes[at]]++;
        counts[1][bytes[at + 1]]++;
        counts[2][bytes[at + 2]]++;
        counts[3][bytes[at + 3]]++;
    }
    for (; at < length; at++) {
        counts[0][bytes[at]]++;
    }
    for (int i = 0; i < 256; i++) {
        count_dense(tally, i, counts[0][i] + counts[1][i] + counts[2][i] + counts[3][i]);
    }
}

static void tally_add_heaps(Tally *tally, const HeapValues *values, int64_t first, int64_t last) {
    for (int64_t start = first; start <= last; start += HEAP_BATCH) {
        int64_t length = last - start < HEAP_BATCH ? last - start + 1 : HEAP_BATCH;
        context_spend(tally->store->context, length / 8);
        if (values->width == 1) {
            count_bytes(tally, (const uint8_t *)values->items + start, length);
            tally->last = cell_of(value_integer(heap_value(values, start + length - 1)));
            continue;
        }
        for (int64_t heap = start; heap < start + length; heap++) {
            tally_add(tally, cell_of(value_integer(heap_value(values, heap))));
        }
    }
}

static int compare_bars(const void *a, const void *b) {
    const Bar *left = a;
    const Bar *right = b;
    if (left->is_number != right->is_number) {
        return left->is_number ? -1 : 1;
    }
    return (left->number > right->number) - (left->number < right->number);
}

const char *bar_name(const Summary *summary, Bar bar, Text *scratch) {
    if (!bar.is_number) {
        return (const char *)interner_key(&summary->spellings, (size_t)bar.number);
    }
    scratch->bytes.count = 0;
    text_add_integer(scratch, bar.number);
    return text_string(scratch);
}

static Summary find_totals(Tally *tally) {
    Summary totals = {tally->store, .spellings = tally->spellings, .last = tally->last};
    Bars *bars = &totals.bars;
    VEC_RESERVE(tally->pool, bars, tally->sparse.count);
    for (size_t i = 0; i < tally->dense.count; i++) {
        if (tally->dense.items[i] > 0) {
            VEC_PUSH(tally->pool, bars, (Bar){true, (int64_t)i, tally->dense.items[i]});
        }
    }
    for (size_t i = 0; i < tally->sparse.count; i++) {
        VEC_PUSH(tally->pool, bars, tally->sparse.items[i]);
    }
    if (tally->sparse.count > 0) {
        sort_items(pool_context(tally->pool), bars->items, bars->count, sizeof *bars->items,
                   compare_bars);
    }
    totals.is_numeric = true;
    for (size_t i = 0; i < bars->count; i++) {
        Bar bar = bars->items[i];
        bool is_zero = bar.is_number ? bar.number == 0
                                     : strcmp(bar_name(&totals, bar, &tally->spelling), "P") == 0;
        totals.count += bar.count;
        totals.zeros += is_zero ? bar.count : 0;
        totals.sum += (Wide)bar.number * bar.count;
        totals.is_numeric &= bar.is_number;
    }
    return totals;
}

static bool tally_row(void *data, const Value *keys __attribute__((unused)), Cell cell) {
    tally_add(data, cell);
    return true;
}

static void count_outcome(Tally *tally, Outcome outcome, int64_t times) {
    if (times > 0) {
        tally_add(tally, (Cell){.outcome = (char)outcome});
        tally->sparse.items[tally->outcome_bars[outcome] - 1].count += times - 1;
    }
}

ALWAYS_INLINE int64_t tally_cells(Tally *tally, const Stretch *stretch, ViewForm form) {
    NativeView view = stretch->view;
    view.form = form;
    int64_t count = 0, lost = 0, last = 0;
    bool starts_lost = view_cell(&view, stretch->first) == 0;
    for (int64_t at = stretch->first; count < stretch->most; count++, at += stretch->stride) {
        int64_t value = view_cell(&view, at);
        if ((uint64_t)value >= DENSE_LIMIT) {
            break;
        }
        last = value;
        lost += value == 0;
        if (!tally->as_outcomes) {
            count_dense(tally, value, 1);
        }
    }
    /* Bars that are not numbers stand in the order of their first rows. */
    for (int turn = 0; tally->as_outcomes && turn < 2; turn++) {
        bool is_lost = starts_lost == (turn == 0);
        count_outcome(tally, is_lost ? OUTCOME_P : OUTCOME_N, is_lost ? lost : count - lost);
    }
    if (count > 0) {
        tally->last = tally->as_outcomes
                          ? (Cell){.outcome = (char)(last == 0 ? OUTCOME_P : OUTCOME_N)}
                          : cell_of(value_integer(last));
    }
    return count;
}

static int64_t tally_stretch(void *data, const Stretch *stretch) {
    return stretch->view.form == VIEW_8_BITS ? tally_cells(data, stretch, VIEW_8_BITS)
                                             : tally_cells(data, stretch, stretch->view.form);
}

Summary summary_of(Rows *rows) {
    Pool *pool = rows->study->pool;
    Tally tally = {pool,
                   rows->study->store,
                   .spellings = interner_new(pool),
                   .spelling = text_new(pool),
                   .last_arena = arena_new(pool),
                   .as_outcomes = rows->as_outcomes};
    int64_t first = 0;
    const HeapValues *values = rows->as_outcomes ? NULL : rows_sequence(rows, &first);
    if (values != NULL) {
        tally_add_heaps(&tally, values, first, rows->bound);
    } else {
        rows_run_in_stretches(rows, tally_row, tally_stretch, &tally);
    }
    Summary summary = find_totals(&tally);
    summary.grounds = rows->grounds;
    return summary;
}
