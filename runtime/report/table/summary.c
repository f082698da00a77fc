#include "runtime/report/table/summary.h"

#include <inttypes.h>
#include <string.h>

#include "runtime/base/integers.h"
#include "runtime/base/sort.h"
#include "runtime/report/json.h"
#include "runtime/text/display.h"

enum { DENSE_LIMIT = 1 << 24, HEAP_BATCH = 1 << 16, BARS_SHOWN = 20, BAR_LENGTH = 30 };

/* A sum of 64-bit numbers needs more than 64 bits. */

typedef struct {
    bool is_number;
    int64_t number; /* if not a number, the index of its spelling */
    int64_t count;
} Bar;

typedef VEC(Bar) Bars;

struct Summary {
    Pool *pool;
    Store *store;
    Integers dense;     /* how often each small number came */
    Interner spellings; /* of all other cells, each with its zero byte */
    Bars sparse;        /* one for each spelling */
    Text spelling;
    Cell last;
    Arena last_arena;
};

typedef struct {
    Bars bars; /* numbers first, in order */
    int64_t count, zeros;
    bool is_numeric;
    Wide sum;
} Totals;

Summary *summary_new(Pool *pool, Store *store) {
    Summary *summary = POOL_NEW(pool, Summary);
    *summary = (Summary){.pool = pool,
                         .store = store,
                         .spellings = interner_new(pool),
                         .spelling = text_new(pool),
                         .last_arena = arena_new(pool)};
    return summary;
}

static void count_dense(Summary *summary, int64_t number, int64_t times) {
    while ((size_t)number >= summary->dense.count) {
        HEED_LIMITS(pool_context(summary->pool), summary->dense.count);
        VEC_PUSH(summary->pool, &summary->dense, 0);
    }
    summary->dense.items[number] += times;
}

static void count_sparse(Summary *summary, Cell cell) {
    Text *spelling = &summary->spelling;
    spelling->bytes.count = 0;
    cell_print(spelling, summary->store, cell, PRINT_WHOLE);
    const uint8_t *key = (const uint8_t *)text_string(spelling);
    uint32_t index = interner_add(&summary->spellings, key, spelling->bytes.count + 1);
    if (index == summary->sparse.count) {
        bool is_number = cell_is_number(cell);
        VEC_PUSH(summary->pool, &summary->sparse,
                 (Bar){is_number, is_number ? cell.value.integer : index, 0});
    }
    summary->sparse.items[index].count++;
}

void summary_add(Summary *summary, Cell cell) {
    summary->last = cell;
    if (cell_is_number(cell) && cell.value.integer >= 0 && cell.value.integer < DENSE_LIMIT) {
        count_dense(summary, cell.value.integer, 1);
        return;
    }
    count_sparse(summary, cell);
    arena_release(&summary->last_arena, 0);
    summary->last.value = value_keep(&summary->last_arena, cell.value);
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

static void count_bytes(Summary *summary, const uint8_t *bytes, int64_t length) {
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
        count_dense(summary, i, counts[0][i] + counts[1][i] + counts[2][i] + counts[3][i]);
    }
}

void summary_add_heaps(Summary *summary, const HeapValues *values, int64_t first, int64_t last) {
    for (int64_t start = first; start <= last; start += HEAP_BATCH) {
        int64_t length = last - start < HEAP_BATCH ? last - start + 1 : HEAP_BATCH;
        context_spend(summary->store->context, length / 8);
        if (values->width == 1) {
            count_bytes(summary, (const uint8_t *)values->items + start, length);
            summary->last = cell_of(value_integer(heap_value(values, start + length - 1)));
            continue;
        }
        for (int64_t heap = start; heap < start + length; heap++) {
            summary_add(summary, cell_of(value_integer(heap_value(values, heap))));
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

/* Valid until the next call. */
static const char *bar_name(Summary *summary, Bar bar) {
    if (!bar.is_number) {
        return (const char *)interner_key(&summary->spellings, (size_t)bar.number);
    }
    summary->spelling.bytes.count = 0;
    text_add_integer(&summary->spelling, bar.number);
    return text_string(&summary->spelling);
}

static Totals find_totals(Summary *summary) {
    Totals totals = {0};
    Bars *bars = &totals.bars;
    VEC_RESERVE(summary->pool, bars, summary->sparse.count);
    for (size_t i = 0; i < summary->dense.count; i++) {
        if (summary->dense.items[i] > 0) {
            VEC_PUSH(summary->pool, bars, (Bar){true, (int64_t)i, summary->dense.items[i]});
        }
    }
    for (size_t i = 0; i < summary->sparse.count; i++) {
        VEC_PUSH(summary->pool, bars, summary->sparse.items[i]);
    }
    if (summary->sparse.count > 0) {
        sort_items(pool_context(summary->pool), bars->items, bars->count, sizeof *bars->items,
                   compare_bars);
    }
    totals.is_numeric = true;
    for (size_t i = 0; i < bars->count; i++) {
        Bar bar = bars->items[i];
        bool is_zero = bar.is_number ? bar.number == 0 : strcmp(bar_name(summary, bar), "P") == 0;
        totals.count += bar.count;
        totals.zeros += is_zero ? bar.count : 0;
        totals.sum += (Wide)bar.number * bar.count;
        totals.is_numeric &= bar.is_number;
    }
    return totals;
}

static void add_wide(Output *output, Wide number) {
    const int64_t chunk = INT64_C(1000000000000000000);
    int64_t low = (int64_t)(number % chunk);
    if (number / chunk == 0) {
        text_add_integer(&output->text, low);
    } else {
        add_wide(output, number / chunk);
        OUTPUT_PRINTF(output, "%018" PRId64, low < 0 ? -low : low);
    }
}

static void add_histogram(Output *output, Summary *summary, const Bars *bars) {
    size_t shown = bars->count <= BARS_SHOWN ? bars->count : BARS_SHOWN / 2;
    int64_t name_width = (int64_t)strlen("value");
    int64_t most = 1;
    for (size_t i = 0; i < shown; i++) {
        int64_t width = display_string_width(bar_name(summary, bars->items[i]));
        name_width = width > name_width ? width : name_width;
        most = bars->items[i].count > most ? bars->items[i].count : most;
    }
    OUTPUT_PRINTF(output, "\n%*s %10s\n", (int)name_width, "value", "count");
    for (size_t i = 0; i < shown; i++) {
        Bar bar = bars->items[i];
        const char *name = bar_name(summary, bar);
        output_spaces(output, name_width - display_string_width(name));
        output_styled(output, STYLE_PLAIN, name);
        OUTPUT_PRINTF(output, " %10" PRId64 "  ", bar.count);
        output_repeat(output, "#", (bar.count * BAR_LENGTH + most - 1) / most);
        output_byte(output, '\n');
    }
    if (shown < bars->count) {
        OUTPUT_PRINTF(output, "... and %zu more values; --json lists them all\n",
                      bars->count - shown);
    }
}

void report_summary(Output *output, Summary *summary, Grounds grounds) {
    Totals totals = find_totals(summary);
    OUTPUT_PRINTF(output, "count    %" PRId64 "\n", totals.count);
    if (totals.bars.count == 0) {
        return;
    }
    if (totals.is_numeric) {
        output_add(output, "sum      ");
        add_wide(output, totals.sum);
        OUTPUT_PRINTF(output, "\nzeros    %" PRId64 "\nlargest  %" PRId64 "\n", totals.zeros,
                      totals.bars.items[totals.bars.count - 1].number);
    }
    Text last = text_new(summary->pool);
    cell_print(&last, summary->store, summary->last, PRINT_BRIEF);
    output_add(output, "last     ");
    output_styled(output, STYLE_PLAIN, text_string(&last));
    output_byte(output, '\n');
    add_histogram(output, summary, &totals.bars);
    output_byte(output, '\n');
    report_grounds(output, grounds);
}

void report_summary_json(Output *output, Summary *summary, Grounds grounds) {
    Totals totals = find_totals(summary);
    const Bars *bars = &totals.bars;
    bool has_largest = totals.is_numeric && bars->count > 0;
    output_byte(output, '{');
    json_integer_member(output, "count", totals.count);
    json_key(output, "sum");
    if (totals.is_numeric) {
        add_wide(output, totals.sum);
    } else {
        json_string(output, NULL);
    }
    json_integer_member(output, "zeros", totals.zeros);
    json_optional_member(output, "largest", has_largest,
                         has_largest ? bars->items[bars->count - 1].number : 0);
    json_key(output, "last");
    if (bars->count > 0) {
        cell_json(output, summary->store, summary->last);
    } else {
        json_string(output, NULL);
    }
    json_key(output, "histogram");
    output_byte(output, '{');
    for (size_t i = 0; i < bars->count; i++) {
        context_spend(summary->store->context, 5);
        json_integer_member(output, bar_name(summary, bars->items[i]), bars->items[i].count);
    }
    output_byte(output, '}');
    report_grounds_json(output, grounds);
    output_byte(output, '}');
}
