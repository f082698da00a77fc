#include "runtime/analysis/table/terms.h"

#include <inttypes.h>

#include "runtime/base/integers.h"
#include "runtime/base/wording.h"

static const size_t no_row = SIZE_MAX;

typedef struct {
    Pool *pool;
    const char **names;
    const int64_t *lines, *places; /* the two keys of each row */
    size_t count;
} Array;

static size_t line_length(const Array *array, size_t start) {
    size_t end = start;
    while (end < array->count && array->lines[end] == array->lines[start]) {
        end++;
    }
    return end - start;
}

static bool follows(int64_t before, int64_t number) {
    return before < INT64_MAX && number == before + 1;
}

/* By how much the last line is longer than the first; -1 if there is a gap, or a line shrinks. */
static int64_t growth(const Array *array) {
    size_t length = line_length(array, 0);
    for (size_t i = 1; i < array->count; i++) {
        if (array->lines[i] == array->lines[i - 1]) {
            if (!follows(array->places[i - 1], array->places[i])) {
                return -1;
            }
        } else if (!follows(array->lines[i - 1], array->lines[i]) ||
                   line_length(array, i) < length) {
            return -1;
        } else {
            length = line_length(array, i);
        }
    }
    return (int64_t)(length - line_length(array, 0));
}

typedef struct {
    int64_t least;
    uint64_t extent; /* the greatest, less the least */
} KeyRange;

static KeyRange range_of(const int64_t *keys, size_t count) {
    int64_t least = keys[0];
    int64_t most = keys[0];
    for (size_t i = 0; i < count; i++) {
        least = smaller(least, keys[i]);
        most = larger(most, keys[i]);
    }
    return (KeyRange){least, (uint64_t)most - (uint64_t)least};
}

/* `rows` has room for each row, and one more. */
static void take_antidiagonals(const Array *array, size_t *rows, Terms *terms) {
    KeyRange lines = range_of(array->lines, array->count);
    KeyRange places = range_of(array->places, array->count);
    for (size_t i = 0; i <= array->count; i++) {
        rows[i] = no_row;
    }
    for (size_t i = 0; i < array->count; i++) {
        uint64_t down = (uint64_t)array->lines[i] - (uint64_t)lines.least;
        uint64_t across = (uint64_t)array->places[i] - (uint64_t)places.least;
        uint64_t term = (down + across) * (down + across + 1) / 2 + down;
        if (down < INT32_MAX && across < INT32_MAX && term < array->count) {
            rows[term] = i;
        }
    }
    size_t down = 0;
    size_t length = 1;
    for (terms->count = 0; rows[terms->count + down] != no_row;) {
        if (++down == length) {
            terms->count += length++;
            down = 0;
        }
    }
    size_t across = length - 1 - down;
    if (down <= lines.extent && across <= places.extent &&
        (uint64_t)terms->count + down < array->count) {
        Context *context = pool_context(array->pool);
        fail(context,
             pool_printf(array->pool, "let each variable run over a range a..b, or use %s",
                         WORDING(context, "order", "rows")),
             "antidiagonals need a square table, and this has no value at %s = %" PRId64
             ", %s = %" PRId64,
             array->names[0], lines.least + (int64_t)down, array->names[1],
             places.least + (int64_t)across);
    }
    terms->offset = lines.least;
}

_Noreturn static void fail_for_want_of_order(Pool *pool) {
    Context *context = pool_context(pool);
    fail(context,
         pool_printf(pool, "give %s or %s; or a query with one `for`",
                     WORDING(context, "order", "antidiagonals"), WORDING(context, "order", "rows")),
         "a b-file has one variable, and this table has 2");
}

Terms terms_of(Pool *pool, const HeldRows *held, TermOrder order) {
    Array array = {pool, held->heading.variables, held_numbers(held, 0), held_numbers(held, 1),
                   held->count};
    if (array.lines == NULL || array.places == NULL) {
        fail(pool_context(pool), "let each variable run over a range a..b",
             "a triangle or a square is indexed by numbers, and `%s` is not always one",
             array.names[array.lines != NULL]);
    }
    size_t *rows = POOL_ARRAY(pool, size_t, array.count + 1);
    int64_t grown = growth(&array);
    Terms terms = {order, .is_rectangle = grown == 0, .count = array.count, .rows = rows};
    if (array.count == 0) {
        return terms;
    }
    if (order == ORDER_UNSAID && grown <= 0 && array.count > 1) {
        fail_for_want_of_order(pool);
    }
    terms.offset = array.lines[0];
    for (size_t i = 0; i < array.count; i++) {
        rows[i] = i;
    }
    if (order == ORDER_ANTIDIAGONALS) {
        take_antidiagonals(&array, rows, &terms);
    }
    if (terms.offset > INT64_MAX - ((int64_t)terms.count - 1)) {
        fail_overflow(pool_context(pool), "the index of the last term");
    }
    return terms;
}
