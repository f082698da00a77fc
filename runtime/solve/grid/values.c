/* The table of values. A position's options are the running sets of its rays, and one more set for
 * its other rules and its cuts. Cuts are scanned only for the window of values where the mex seems
 * to lie, and again if it moves on.
 *
 * Invariant: the sets can hold any mex that the next position could have. That is at most one more
 * than the largest value so far, doubled where values are XORed, plus one for each other option. */
#include "runtime/base/integers.h"
#include "runtime/solve/grid/cuts.h"
#include "runtime/solve/grid/rays.h"
#include "runtime/solve/plan.h"

enum { POLL_CELLS = 256 };

typedef struct {
    const GridScans *scans;
    VEC(uint32_t) cells;
    RaySets *rays;
    CutLines *cuts;
    const uint64_t **sets; /* one for each ray, then `others` */
    uint64_t *others;
    int64_t words, others_used; /* the length of each set, and the words set in `others` */
    int64_t largest;
    OptionList options;
} Workings;

static double bytes_needed(const GridShape *shape, const Box *box, int64_t first) {
    double positions = box->breadth * ((double)first + 1);
    double bytes = positions * (6 + 6 * (double)shape->cuts.count);
    double likely_largest = (double)first;
    for (int i = 1; i <= box->last; i++) {
        likely_largest += (double)box->extent[i];
    }
    for (size_t i = 0; i < shape->rays.count; i++) {
        const int64_t *step = shape->rays.items[i].step;
        double sets = (double)step[box->field[0]] * box->breadth + (double)box->stride[1];
        bytes += sets * (64 + likely_largest / 4);
    }
    return bytes;
}

static void start(GridTable *table) {
    const GridShape *shape = table->shape;
    Workings *values = POOL_NEW(table->pool, Workings);
    values->scans = grid_scans(table->solver->options.portable);
    values->options.pool = table->pool;
    values->sets = POOL_ARRAY(table->pool, const uint64_t *, shape->rays.count + 1);
    values->rays = POOL_ARRAY(table->pool, RaySets, shape->rays.count);
    values->cuts = POOL_ARRAY(table->pool, CutLines, shape->cuts.count);
    for (size_t i = 0; i < shape->rays.count; i++) {
        values->rays[i] = ray_sets_new(&table->box, &shape->rays.items[i]);
    }
    for (size_t i = 0; i < shape->cuts.count; i++) {
        values->cuts[i] = cut_lines_new(&table->box, &shape->cuts.items[i]);
    }
    table->workings = values;
}

/* Makes the sets long enough to hold `value` and show a gap after it. */
static void make_room(GridTable *table, int64_t value) {
    Workings *values = table->workings;
    int64_t needed = value / 64 + 2 + SET_PADDING;
    if (needed > values->words) {
        values->words = larger(needed, values->words + values->words / 4);
        pool_release(table->pool, values->others);
        values->others = NULL;
        values->others = POOL_ARRAY(table->pool, uint64_t, (uint64_t)values->words);
        values->sets[table->shape->rays.count] = values->others;
    }
    for (size_t i = 0; i < table->shape->rays.count; i++) {
        ray_sets_begin_row(&values->rays[i], table, values->words);
    }
}

static void add_others(Workings *values, int64_t word, uint64_t bits) {
    values->others[word] |= bits;
    values->others_used = larger(values->others_used, word + 1);
}

_Noreturn static void decline(const GridTable *table) {
    fail(table->solver->context, NULL, "this game does not suit a table");
}

static int64_t value_of_part(const GridTable *table, Position part, int64_t filled) {
    if (position_kind_index(part) != table->kind->index) {
        return part == NO_POSITION ? 0 : plan_sg(table->solver, part);
    }
    int64_t index = grid_table_find_below(table, part, filled);
    if (index < 0) {
        decline(table);
    }
    return ((const uint32_t *)table->cells)[index];
}

/* No option above what the sets can hold matters, once they can hold any possible mex. */
static void mark_other_rules(GridTable *table, Position position, int64_t at) {
    Workings *values = table->workings;
    const Positions *parts = &values->options.parts;
    values->options.parts.count = 0;
    values->options.sieve = FIRST_BATCH_ONLY;
    rules_expand(table->solver->machine, position, table->shape->shaped_rules, &values->options);
    if (values->options.is_partial) {
        decline(table);
    }
    int64_t most = 2 * values->largest + 1 + (int64_t)parts->count;
    if (most / 64 + 2 + SET_PADDING > values->words) {
        make_room(table, most);
    }
    int64_t total = 0;
    for (size_t i = 0; i < parts->count; i++) {
        total ^= value_of_part(table, parts->items[i] & ~LAST_PART, table->box.filled + at);
        if ((parts->items[i] & LAST_PART) && total <= most) {
            add_others(values, total / 64, UINT64_C(1) << total % 64);
        }
        total = parts->items[i] & LAST_PART ? 0 : total;
    }
}

static int64_t mex_with_cuts(GridTable *table, int64_t at, int64_t mex) {
    Workings *values = table->workings;
    int set_count = (int)table->shape->rays.count + 1;
    for (int64_t scanned = -1; mex / PAIR_WINDOW != scanned;) {
        scanned = mex / PAIR_WINDOW;
        int64_t base = scanned * PAIR_WINDOW;
        if (base >= CUT_VALUE_LIMIT) {
            decline(table);
        }
        for (size_t i = 0; i < table->shape->cuts.count; i++) {
            uint64_t found =
                cut_lines_values(&values->cuts[i], &table->box, values->scans, at, (uint32_t)base);
            add_others(values, base / 64, found << base % 64);
        }
        mex = values->scans->least_absent(values->sets, set_count, mex / 64);
    }
    return mex;
}

static inline uint32_t mex_of_rays(Workings *values, int count, const uint32_t *cell, int64_t at) {
    int64_t full_words = 0;
    const uint64_t **sets = values->sets;
    RaySets *rays = values->rays;
    for (int i = 0; i < count; i++) {
        sets[i] = ray_sets_next(&rays[i], cell, at, &full_words);
    }
    return (uint32_t)values->scans->least_absent(sets, count + (values->others_used > 0),
                                                 full_words);
}

static uint32_t fill_cell(GridTable *table, const uint32_t *cell, int64_t at) {
    Workings *values = table->workings;
    const GridShape *shape = table->shape;
    bool is_legal = true;
    if (shape->has_other_rules) {
        Position position = grid_table_position(table, at);
        is_legal = position != NO_POSITION;
        if (is_legal) {
            mark_other_rules(table, position, at);
        }
    } else {
        is_legal = grid_table_is_legal(table, at);
    }
    int64_t mex = shape->rays.count > 0 || values->others_used > 0
                      ? mex_of_rays(values, (int)shape->rays.count, cell, at)
                      : 0;
    if (!is_legal) {
        return ILLEGAL_CELL;
    }
    if (shape->cuts.count > 0) {
        mex = mex_with_cuts(table, at, mex);
    }
    for (; values->others_used > 0; values->others_used--) {
        values->others[values->others_used - 1] = 0;
    }
    return (uint32_t)mex;
}

static void fill_row(GridTable *table) {
    Workings *values = table->workings;
    const GridShape *shape = table->shape;
    int64_t length = table->box.extent[table->box.last];
    VEC_RESERVE(table->pool, &values->cells, length);
    table->cells = values->cells.items;
    make_room(table, values->largest + 1);
    int64_t work = 2 + values->words / 32;
    for (size_t i = 0; i < shape->cuts.count; i++) {
        cut_lines_begin_row(&values->cuts[i], table);
        work += values->cuts[i].length / 256;
    }
    bool has_only_rays =
        shape->cuts.count == 0 && !shape->has_other_rules && table->kind->guard == NULL;
    uint32_t *cell = values->cells.items + values->cells.count;
    values->cells.count += (size_t)length;
    for (int64_t at = 0; at < length; at++, cell++) {
        if (at % POLL_CELLS == 0) {
            context_spend(table->solver->context, work * smaller(POLL_CELLS, length - at));
        }
        *cell = has_only_rays ? mex_of_rays(values, (int)shape->rays.count, cell, at)
                              : fill_cell(table, cell, at);
        for (size_t i = 0; i < shape->cuts.count; i++) {
            cut_lines_add(&values->cuts[i], &table->box, at, *cell);
        }
        if (UNLIKELY(*cell > values->largest && *cell != ILLEGAL_CELL)) {
            values->largest = *cell;
            make_room(table, values->largest * (shape->cuts.count > 0 ? 2 : 1) + 1);
        }
    }
}

const GridMethod grid_values = {1, bytes_needed, start, fill_row};
