#include "runtime/solve/fill/descent.h"

#include <string.h>

#include "runtime/base/integers.h"

enum { DEEPEST = 1 << 20, MOST_STARTS = 16, STEPS_PER_CHARGE = 64, LARGEST_FIELD = 1 << 30 };
enum { LONGEST_KEPT = 256, MOST_KEPT = 1 << 17 };

typedef struct {
    Word fields[MOST_BOX_FIELDS];
    int32_t starts; /* 0 unless it is on the path */
    int32_t kept;   /* parts of its options, at the end of the descent's */
} Pending;

typedef struct {
    Cells *cells;
    int64_t met;
    Pool *pool;
    VEC(Pending) stack;
    Positions parts; /* so that the bytecode need not list them at each start */
    Integers scores;
    bool has_failed;
} Descent;

/* An odd size keeps the rows from competing for the same lines of the cache. */
Word descent_size_for(const Field *field, Word largest) {
    return field->type == FIELD_BOOL ? 2 : (largest + 1 + largest / 4) | 1;
}

static bool make_room(Descent *descent, const Word *fields) {
    Cells *cells = descent->cells;
    Word sizes[MOST_BOX_FIELDS];
    double count = 1;
    for (size_t i = 0; i < cells->kind->field_count; i++) {
        sizes[i] =
            fields[i] < cells->box.sizes[i]
                ? cells->box.sizes[i]
                : descent_size_for(&cells->kind->fields[i], smaller(fields[i], LARGEST_FIELD));
        count *= fields[i] < sizes[i] ? (double)sizes[i] : 1e18;
    }
    if (count > (double)(descent->met + cells->done) * 4 * CELLS_PER_DESCENT ||
        !cells_would_fit(cells->solver, cells->kind, sizes)) {
        return false;
    }
    context_spend(cells->solver->context, cells_count(cells) / 64);
    cells_grow(cells, sizes);
    return true;
}

/* A circle makes the stack repeat itself, and so sooner or later the entry at a power of two. */
static bool closes_circle(const Descent *descent, const Word *fields) {
    size_t depth = descent->stack.count;
    const Pending *mark =
        depth > 0 ? &descent->stack.items[((size_t)1 << (bit_length(depth) - 1)) - 1] : NULL;
    bool is_same = mark != NULL && mark->starts > 0;
    for (size_t i = 0; is_same && i < descent->cells->kind->field_count; i++) {
        is_same = mark->fields[i] == fields[i];
    }
    return is_same;
}

static inline void push(Descent *descent, const Word *fields) {
    Pending pending = {0};
    memcpy(pending.fields, fields, sizeof pending.fields);
    descent->has_failed = descent->has_failed || descent->stack.count == DEEPEST ||
                          closes_circle(descent, fields) ||
                          (cells_index(descent->cells, fields) < 0 && !make_room(descent, fields));
    VEC_PUSH(descent->pool, &descent->stack, pending);
}

/* Starting again for each of very many options would take the square of their number. */
static void push_all_missing(Descent *descent) {
    Cells *cells = descent->cells;
    for (size_t i = 0; i < cells->options.parts.count && !descent->has_failed; i++) {
        Position part = cells->options.parts.items[i] & ~LAST_PART;
        Word fields[MOST_PACKED_FIELDS] = {0};
        if (cells_of(cells, part) == 0 && cells_read_fields(&cells->packing, part, fields)) {
            push(descent, fields);
        }
    }
}

/* Moves the last items of one array to the end of another. */
#define MOVE_LAST(pool, to, from, number)                                                          \
    do {                                                                                           \
        VEC_RESERVE(pool, to, number);                                                             \
        (from)->count -= (number);                                                                 \
        memcpy((to)->items + (to)->count, (from)->items + (from)->count,                           \
               (number) * sizeof *(to)->items);                                                    \
        (to)->count += (number);                                                                   \
    } while (0)

static void keep_options(Descent *descent, Pending *top) {
    OptionList *options = &descent->cells->options;
    size_t count = options->parts.count;
    bool has_scores = options->scores.count > 0;
    if (count <= LONGEST_KEPT && descent->parts.count < MOST_KEPT && !options->is_partial &&
        (!has_scores || options->scores.count == count)) {
        top->kept = (int32_t)count;
        MOVE_LAST(descent->pool, &descent->parts, &options->parts, count);
        if (has_scores) {
            MOVE_LAST(descent->pool, &descent->scores, &options->scores, count);
        }
    }
}

static void take_back_options(Descent *descent, Pending *top) {
    OptionList *options = &descent->cells->options;
    size_t count = (size_t)top->kept;
    top->kept = 0;
    options->parts.count = options->scores.count = 0;
    MOVE_LAST(options->pool, &options->parts, &descent->parts, count);
    if (descent->scores.count > 0) {
        MOVE_LAST(options->pool, &options->scores, &descent->scores, count);
    }
}

static void step_slowly(Descent *descent, bool is_sample) {
    Cells *cells = descent->cells;
    Pending *top = &descent->stack.items[descent->stack.count - 1];
    bool is_listed = top->kept > 0;
    if (is_listed) {
        take_back_options(descent, top);
    }
    if (is_listed && !is_sample ? cells_solve_listed(cells, top->fields)
                                : cells_solve_slowly(cells, top->fields, is_sample)) {
        descent->stack.count--;
    } else if (!cells->box.is_stuck) {
        descent->has_failed = true;
    } else if (top->starts < MOST_STARTS) {
        keep_options(descent, top);
        push(descent, cells->box.missing);
    } else {
        push_all_missing(descent);
    }
}

/* Returns how many it took. */
static int64_t take_steps(Descent *descent, int64_t most) {
    Cells *cells = descent->cells;
    NativeRun *run = cells_native_run(cells);
    int64_t steps = 0;
    for (; steps < most && descent->stack.count > 0 && !descent->has_failed; steps++) {
        Pending *top = &descent->stack.items[descent->stack.count - 1];
        bool is_native = ++top->starts < MOST_STARTS && run != NULL && top->kept == 0;
        cells->box.is_stuck = false;
        if (is_native && cells->code->fill(run, &cells->box, top->fields, 1) == 1) {
            descent->stack.count--;
        } else if (cells->box.is_stuck) {
            push(descent, cells->box.missing);
        } else {
            step_slowly(descent, false);
            run = cells_native_run(cells);
        }
    }
    return steps;
}

static void descend(void *data) {
    Descent *descent = data;
    Cells *cells = descent->cells;
    while (descent->stack.count > 0 && !descent->has_failed) {
        if (cells->until_sample > 0) {
            cells_charge(cells,
                         take_steps(descent, smaller(cells->until_sample, STEPS_PER_CHARGE)));
        } else {
            descent->stack.items[descent->stack.count - 1].starts++;
            step_slowly(descent, true);
        }
    }
}

static void descend_in_shelter(void *data) {
    const Descent *descent = data;
    machine_shelter(descent->cells->solver->machine, descend, data);
}

bool descent_run(Cells *cells, const Word *fields, int64_t met) {
    Descent descent = {cells, met, .pool = pool_new(cells->pool)};
    push(&descent, fields);
    while (context_attempt(cells->solver->context, INT64_MAX, descend_in_shelter, &descent) ==
           ATTEMPT_FAILED) {
        descent.has_failed =
            !cells_salvage(cells, descent.stack.items[--descent.stack.count].fields);
    }
    pool_free(descent.pool);
    return !descent.has_failed;
}
