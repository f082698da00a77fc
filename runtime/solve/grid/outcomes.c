/* Who wins, for a kind whose moves are all rays: one bit a position, 64 positions at a time.
 *
 * Invariant: for each ray that leaves its row, `reach` of a row has a bit for each position from
 * which that ray meets a lost one. It is the reach of the row one step back, and the lost bits of
 * the row at the offset, each shifted along the row. Only the last step's worth of rows is kept. */
#include <string.h>

#include "runtime/base/integers.h"
#include "runtime/solve/grid/tables.h"

typedef struct {
    uint64_t *reach;
    int64_t rows, next;  /* in the ring; the one for the row in hand */
    int64_t offset_rows; /* how many rows back the offset leads */
    bool leaves_row, step_fits, offset_fits;
} RayRows;

typedef struct {
    int64_t words; /* in a row */
    VEC(uint64_t) lost;
    uint64_t *won, *source;
    RayRows *rays;
} Outcomes;

static bool leaves_row(const int64_t *vector, int last) {
    for (int i = 0; i < last; i++) {
        if (vector[i] != 0) {
            return true;
        }
    }
    return false;
}

bool grid_outcomes_suit(const GridShape *shape) {
    return shape->cuts.count == 0 && !shape->has_other_rules;
}

/* How many rows back a vector leads; 0 if it always leads out of the box. */
static int64_t rows_back(const Box *box, const int64_t *vector) {
    return box_distance(box, vector) / box->extent[box->last];
}

static double bytes_needed(const GridShape *shape, const Box *box, int64_t first) {
    double positions = 1.5 * box->breadth * ((double)first + 1);
    for (size_t i = 0; i < shape->rays.count; i++) {
        positions += ((double)shape->rays.items[i].step[box->field[0]] + 1) * box->breadth;
    }
    return positions / 8;
}

static void start(GridTable *table) {
    for (size_t i = 0; i < table->shape->rays.count; i++) {
        const Ray *ray = &table->shape->rays.items[i];
        if (leaves_row(ray->offset, table->box.last) != leaves_row(ray->step, table->box.last)) {
            fail(table->solver->context, NULL, "a ray must leave its row at once, or never");
        }
    }
    Outcomes *outcomes = POOL_NEW(table->pool, Outcomes);
    outcomes->words = table->box.extent[table->box.last] / 64;
    outcomes->won = POOL_ARRAY(table->pool, uint64_t, (uint64_t)outcomes->words);
    outcomes->source = POOL_ARRAY(table->pool, uint64_t, (uint64_t)outcomes->words);
    outcomes->rays = POOL_ARRAY(table->pool, RayRows, table->shape->rays.count);
    for (size_t i = 0; i < table->shape->rays.count; i++) {
        const Ray *ray = &table->shape->rays.items[i];
        const Box *box = &table->box;
        int64_t rows = larger(1, rows_back(box, ray->step));
        outcomes->rays[i] =
            (RayRows){POOL_ARRAY(table->pool, uint64_t, (uint64_t)(rows * outcomes->words)),
                      rows,
                      0,
                      rows_back(box, ray->offset),
                      leaves_row(ray->step, box->last),
                      box_spans(box, ray->step),
                      box_spans(box, ray->offset)};
    }
    table->workings = outcomes;
}

/* Moves every bit to a higher place. */
static void shift_up(uint64_t *bits, int64_t words, int64_t places) {
    for (int64_t i = words - 1; places != 0 && i >= 0; i--) {
        int64_t from = i - places / 64;
        uint64_t carried = from > 0 && places % 64 ? bits[from - 1] >> (64 - places % 64) : 0;
        bits[i] = from < 0 ? 0 : bits[from] << places % 64 | carried;
    }
}

/* The usual ray starts one step away, and stays within a word of its place in the row. */
static void step_along(uint64_t *restrict reach, const uint64_t *restrict lost,
                       uint64_t *restrict won, int64_t words, int places) {
    if (places == 0) {
        for (int64_t i = 0; i < words; i++) {
            won[i] |= reach[i] |= lost[i];
        }
        return;
    }
    uint64_t carried = 0;
    for (int64_t i = 0; i < words; i++) {
        uint64_t both = reach[i] | lost[i];
        won[i] |= reach[i] = both << places | carried;
        carried = both >> (64 - places);
    }
}

static void follow_from_other_rows(GridTable *table, const Ray *ray, RayRows *kept) {
    const Box *box = &table->box;
    Outcomes *outcomes = table->workings;
    int64_t words = outcomes->words;
    uint64_t *reach = kept->reach + kept->next * words;
    kept->next = kept->next + 1 < kept->rows ? kept->next + 1 : 0;
    bool continues = kept->step_fits && box_row_reaches(box, ray->step, NULL);
    bool gains = kept->offset_fits && box_row_reaches(box, ray->offset, ray->floor);
    const uint64_t *lost =
        outcomes->lost.items + outcomes->lost.count - (gains ? kept->offset_rows + 1 : 1) * words;
    int64_t places = ray->step[box->last];
    if (continues && gains && places < 64 && ray->offset[box->last] == places &&
        ray->floor[box->last] == 0) {
        step_along(reach, lost, outcomes->won, words, (int)places);
        return;
    }
    shift_up(reach, words, continues ? places : words * 64);
    if (gains) {
        uint64_t *source = memcpy(outcomes->source, lost, (size_t)words * sizeof *source);
        for (int64_t i = 0; i < smaller(ray->floor[box->last], words * 64); i++) {
            source[i / 64] &= ~(UINT64_C(1) << i % 64);
        }
        shift_up(source, words, ray->offset[box->last]);
        for (int64_t i = 0; i < words; i++) {
            reach[i] |= source[i];
        }
    }
    for (int64_t i = 0; i < words; i++) {
        outcomes->won[i] |= reach[i];
    }
}

static void mark_winners_in_row(GridTable *table, const Ray *ray, int64_t lost) {
    const Box *box = &table->box;
    uint64_t *won = ((Outcomes *)table->workings)->won;
    if (lost < ray->floor[box->last] || !box_row_reaches(box, ray->offset, ray->floor)) {
        return;
    }
    int64_t step = ray->step[box->last];
    int64_t at = lost + ray->offset[box->last];
    if (step == 1 && at < box->extent[box->last]) {
        won[at / 64] |= UINT64_MAX << at % 64;
        memset(won + at / 64 + 1, 0xFF,
               (size_t)(box->extent[box->last] - 1 - at) / 64 * sizeof *won);
        return;
    }
    for (; at < box->extent[box->last]; at += step) {
        won[at / 64] |= UINT64_C(1) << at % 64;
    }
}

static void fill_row(GridTable *table) {
    Outcomes *outcomes = table->workings;
    const GridShape *shape = table->shape;
    size_t words = (size_t)outcomes->words;
    context_spend(table->solver->context, 2 + (int64_t)(words * shape->rays.count) / 4);
    VEC_RESERVE(table->pool, &outcomes->lost, words);
    table->cells = outcomes->lost.items;
    uint64_t *lost = memset(outcomes->lost.items + outcomes->lost.count, 0, words * sizeof *lost);
    outcomes->lost.count += words;
    memset(outcomes->won, 0, words * sizeof *lost);
    for (size_t i = 0; i < shape->rays.count; i++) {
        if (outcomes->rays[i].leaves_row) {
            follow_from_other_rows(table, &shape->rays.items[i], &outcomes->rays[i]);
        }
    }
    for (size_t word = 0; word < words; word++) {
        while (outcomes->won[word] != UINT64_MAX) {
            int bit = __builtin_ctzll(~outcomes->won[word]);
            int64_t at = (int64_t)word * 64 + bit;
            outcomes->won[word] |= UINT64_C(1) << bit;
            bool is_legal = grid_table_is_legal(table, at);
            lost[word] |= (uint64_t)is_legal << bit;
            for (size_t i = 0; is_legal && i < shape->rays.count; i++) {
                if (!outcomes->rays[i].leaves_row) {
                    mark_winners_in_row(table, &shape->rays.items[i], at);
                }
            }
        }
    }
}

const GridMethod grid_outcomes = {64, bytes_needed, start, fill_row};
