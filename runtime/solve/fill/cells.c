#include "runtime/solve/fill/cells.h"

#include <string.h>

#include "runtime/base/integers.h"

/* A prime, so that the sample meets every remainder. */
enum { SAMPLE_PERIOD = 2039 };
enum { WORK_PER_CELL = 2, PAGE_BYTES = 4096, MARKS = LARGEST_WIDE_CELL + 2 };

#define MOST_CELLS 4e9

static size_t width_of(CellForm form) {
    return form == CELLS_MARGINS ? 4 : form == CELLS_WIDE ? 2 : 1;
}

static Word lay_out(NativeBox *box, size_t field_count, const Word *sizes) {
    Word stride = 1;
    for (size_t i = field_count; i-- > 0; stride *= sizes[i]) {
        box->sizes[i] = sizes[i];
        box->strides[i] = stride;
    }
    return stride;
}

/* Puts an option's cell in place of its parts. The first that is not known ends the listing. */
static OptionFate reduce_option(void *data, Position *parts, size_t *count) {
    const Cells *cells = data;
    if (part_is_value(parts[0])) {
        return OPTION_SETTLED;
    }
    uint32_t total = 0;
    for (size_t i = 0; i < *count; i++) {
        uint32_t cell = cells_of(cells, parts[i]);
        if (cell == 0 || (i > 0 && !is_normal_play(cells->solver->table))) {
            return OPTION_DECISIVE;
        }
        total ^= cell - 1;
    }
    parts[0] = total + 1;
    *count = 1;
    return OPTION_SETTLED;
}

Cells *cells_new(Solver *solver, const Kind *kind, const Word *sizes, CellForm form) {
    Pool *pool = pool_new(solver->pool);
    Cells *cells = POOL_NEW(pool, Cells);
    *cells = (Cells){solver,
                     kind,
                     store_packing(solver->store, kind),
                     pool,
                     {.step = 1, .form = form},
                     .options = {pool, .sieve = {reduce_option, cells}}};
    uint64_t count = (uint64_t)lay_out(&cells->box, kind->field_count, sizes);
    cells->box.cells = POOL_ARRAY(pool, uint8_t, count * width_of(cells->box.form));
    cells->box.marks = POOL_ARRAY(pool, unsigned, MARKS);
    rules_expect_box(solver->machine, kind->index, form);
    return cells;
}

/* There must be room to widen it, or to move it. */
bool cells_would_fit(const Solver *solver, const Kind *kind, const Word *sizes) {
    double count = 1;
    Word corner[MOST_BOX_FIELDS];
    for (size_t i = 0; i < kind->field_count; i++) {
        count *= sizes[i] >> BOX_FIELD_BITS == 0 ? (double)sizes[i] : MOST_CELLS;
        corner[i] = sizes[i] - 1;
    }
    Packing packing = store_packing(solver->store, kind);
    double bytes = count * (2.5 + (double)width_of(native_first_form(solver->table)));
    return count < MOST_CELLS && bytes < (double)pool_available(solver->pool) &&
           packing_pack(&packing, corner) != NO_POSITION;
}

/* Pages that are never written take no memory. */
static void copy_known(Context *context, uint8_t *to, const uint8_t *from, size_t size) {
    static const uint8_t blank[PAGE_BYTES];
    for (size_t at = 0; at < size; at += PAGE_BYTES) {
        size_t length = size - at < PAGE_BYTES ? size - at : PAGE_BYTES;
        HEED_LIMITS(context, at + PAGE_BYTES - 1);
        if (memcmp(from + at, blank, length) != 0) {
            memcpy(to + at, from + at, length);
        }
    }
}

static void move_rows(const Cells *cells, const NativeBox *to) {
    const NativeBox *from = &cells->box;
    size_t width = width_of(from->form);
    size_t last = cells->kind->field_count - 1;
    for (Word start = 0, row = 0; start < cells_count(cells); start += from->sizes[last], row++) {
        Word index = 0;
        for (size_t i = 0; i < last; i++) {
            index += start / from->strides[i] % from->sizes[i] * to->strides[i];
        }
        HEED_LIMITS(cells->solver->context, row);
        copy_known(cells->solver->context, (uint8_t *)to->cells + (size_t)index * width,
                   (const uint8_t *)from->cells + (size_t)start * width,
                   (size_t)from->sizes[last] * width);
    }
}

void cells_grow(Cells *cells, const Word *sizes) {
    NativeBox box = cells->box;
    size_t width = width_of(box.form);
    uint64_t count = (uint64_t)lay_out(&box, cells->kind->field_count, sizes);
    size_t old_bytes = (size_t)cells_count(cells) * width;
    if (box.strides[0] == cells->box.strides[0]) {
        box.cells = pool_resize(cells->pool, box.cells, count, width);
        memset((char *)box.cells + old_bytes, 0, (size_t)count * width - old_bytes);
    } else {
        box.cells = POOL_ARRAY(cells->pool, uint8_t, count * width);
        move_rows(cells, &box);
        pool_release(cells->pool, cells->box.cells);
    }
    cells->box = box;
}

static void widen(Cells *cells) {
    uint8_t *narrow = cells->box.cells;
    uint16_t *wide = POOL_ARRAY(cells->pool, uint16_t, (uint64_t)cells_count(cells));
    for (int64_t i = 0; i < cells_count(cells); i++) {
        HEED_LIMITS(cells->solver->context, i);
        if (narrow[i] != 0) {
            wide[i] = narrow[i];
        }
    }
    pool_release(cells->pool, narrow);
    cells->box.cells = wide;
    cells->box.form = CELLS_WIDE;
    rules_expect_box(cells->solver->machine, cells->kind->index, CELLS_WIDE);
}

static void set_cell(Cells *cells, int64_t index, uint32_t cell) {
    if (cell > LARGEST_NARROW_CELL && cells->box.form == CELLS_NARROW) {
        widen(cells);
    }
    if (cells->box.form == CELLS_MARGINS) {
        ((uint32_t *)cells->box.cells)[index] = cell;
    } else if (cells->box.form == CELLS_WIDE) {
        ((uint16_t *)cells->box.cells)[index] = (uint16_t)cell;
    } else {
        ((uint8_t *)cells->box.cells)[index] = (uint8_t)cell;
    }
}

/* `of_nothing` stands for the game of no parts. Notes a position that is not known. */
static __attribute__((noinline)) uint32_t any_part_cell(Cells *cells, Position part,
                                                        uint32_t of_nothing) {
    uint32_t cell = part == NO_POSITION   ? of_nothing
                    : part_is_value(part) ? (uint32_t)part
                                          : cells_of(cells, part);
    if (cell == 0) {
        Word fields[MOST_PACKED_FIELDS] = {0};
        cells->box.is_stuck = cells_read_fields(&cells->packing, part, fields);
        memcpy(cells->box.missing, fields, sizeof cells->box.missing);
    }
    return cell;
}

/* The same, made quick for `count` fields, which is 0 if there are many. Any other kind or form of
 * key leaves too much for the first field. */
ALWAYS_INLINE uint32_t part_cell(Cells *cells, Position part, uint32_t of_nothing, int count) {
    Key payload = part ^ packing_key(&cells->packing, 0);
    Key index = 0;
    bool is_inside = count > 0;
    for (int i = count - 1; i > 0; i--) {
        Key field = chain_take(&payload, cells->packing.fields[i].width_in_row);
        is_inside &= field < (Key)cells->box.sizes[i];
        index += field * (Key)cells->box.strides[i];
    }
    is_inside &= payload < (Key)cells->box.sizes[0] &&
                 (count < 2 || payload >> cells->packing.fields[0].width_in_row == 0);
    uint32_t cell =
        is_inside ? cells_at(cells, (int64_t)(index + payload * (Key)cells->box.strides[0])) : 0;
    return cell != 0 ? cell : any_part_cell(cells, part, of_nothing);
}

/* Each of these three gives 0 if the options do not settle the cell. */

ALWAYS_INLINE uint32_t value_cell(Cells *cells, int count) {
    unsigned *marks = cells->box.marks;
    unsigned mark = ++cells->box.mark;
    uint32_t total = 0;
    for (size_t i = 0; i < cells->options.parts.count; i++) {
        Position part = cells->options.parts.items[i];
        uint32_t cell = part_cell(cells, part & ~LAST_PART, 1, count);
        if (cell == 0) {
            return 0;
        }
        total ^= cell - 1;
        if (part & LAST_PART) {
            marks[total < LARGEST_WIDE_CELL ? total + 1 : 0] = mark;
            total = 0;
        }
    }
    uint32_t cell = 1;
    while (cell <= LARGEST_WIDE_CELL && marks[cell] == mark) {
        cell++;
    }
    return cell <= LARGEST_WIDE_CELL ? cell : 0;
}

ALWAYS_INLINE uint32_t misere_cell(Cells *cells, int count) {
    for (size_t i = 0; i < cells->options.parts.count; i++) {
        Position part = cells->options.parts.items[i];
        uint32_t cell = part & LAST_PART ? part_cell(cells, part & ~LAST_PART, WON_CELL, count) : 0;
        if (cell != WON_CELL) {
            return cell == LOST_CELL ? WON_CELL : 0;
        }
    }
    return cells->options.parts.count > 0 ? LOST_CELL : WON_CELL;
}

ALWAYS_INLINE uint32_t margin_cell(Cells *cells, int count) {
    int64_t best = cells->options.parts.count > 0 ? INT64_MIN : 0;
    for (size_t i = 0; i < cells->options.parts.count; i++) {
        Position part = cells->options.parts.items[i];
        uint32_t cell = part & LAST_PART
                            ? part_cell(cells, part & ~LAST_PART, (uint32_t)MARGIN_BIAS, count)
                            : 0;
        int64_t score = cell != 0 ? cells->options.scores.items[i] : 0;
        if (cell == 0 || score <= -MARGIN_BIAS || score >= MARGIN_BIAS) {
            return 0;
        }
        best = larger(best, score - (cell - MARGIN_BIAS));
    }
    return best > -MARGIN_BIAS && best < MARGIN_BIAS ? (uint32_t)(best + MARGIN_BIAS) : 0;
}

ALWAYS_INLINE uint32_t cell_of_form(Cells *cells, int count) {
    return cells->box.form == CELLS_MARGINS  ? margin_cell(cells, count)
           : cells->box.form == CELLS_MISERE ? misere_cell(cells, count)
                                             : value_cell(cells, count);
}

static uint32_t cell_from_options(Cells *cells) {
    switch (cells->kind->field_count) {
    case 1:
        return cell_of_form(cells, 1);
    case 2:
        return cell_of_form(cells, 2);
    case 3:
        return cell_of_form(cells, 3);
    default:
        return cell_of_form(cells, 0);
    }
}

static Position position_at(const Cells *cells, const Word *fields) {
    if (cells->kind->guard == NULL) {
        return packing_pack(&cells->packing, fields);
    }
    Value values[MOST_BOX_FIELDS];
    for (size_t i = 0; i < cells->kind->field_count; i++) {
        values[i] = cells->kind->fields[i].type == FIELD_BOOL ? value_truth(fields[i] != 0)
                                                              : value_integer(fields[i]);
    }
    Position position = NO_POSITION;
    machine_build(cells->solver->machine, cells->kind, values, &position);
    return position;
}

static NativeRun *native_run(Cells *cells) {
    Machine *machine = cells->solver->machine;
    Rules *rules = rules_of(machine, cells->kind->index);
    const Native *filler = rules->filler;
    cells->code = filler != NULL && filler->form == cells->box.form ? filler->code : NULL;
    return cells->code != NULL ? native_run_of(machine, filler, rules_fuel(rules)) : NULL;
}

NativeRun *cells_native_run(Cells *cells) {
    return cells->solver->machine->checks_native ? NULL : native_run(cells);
}

void cells_charge(Cells *cells, int64_t count) {
    cells->done += count;
    cells->until_sample -= count;
    rules_charge(cells->solver->machine, cells->kind->index, count * (cells->cost + WORK_PER_CELL));
}

/* For tests: the native code must find what its plain twin has just found. The failure has a code
 * that no attempt passes over. */
static void check_natively(Cells *cells, const Word *fields, Position position, uint32_t cell) {
    NativeRun *run = native_run(cells);
    NativeBox box = cells->box;
    size_t size = cells->kind->field_count * sizeof(Word);
    box.is_stuck = false;
    if (run == NULL) {
        return;
    }
    bool is_done = cells->code->fill(run, &box, fields, 1) == 1;
    cells->box.mark = box.mark;
    bool is_elsewhere =
        box.is_stuck && cells->box.is_stuck && memcmp(box.missing, cells->box.missing, size) != 0;
    if (is_done ? cells_of(cells, position) != cell : box.is_stuck && (cell != 0 || is_elsewhere)) {
        fail_with(cells->solver->context, GRUNDY_NO_MEMORY, "report this",
                  "native code and bytecode differ at %s", solver_show(cells->solver, position));
    }
}

static void begin_sample(Cells *cells) {
    cells->solver->context->progress = (Progress){"positions", cells->done++, 0};
    cells->until_sample = smaller(SAMPLE_PERIOD - 1, cells->done / 4);
    if (cells->box.mark > UINT32_MAX / 2) {
        memset(cells->box.marks, 0, MARKS * sizeof *cells->box.marks);
        cells->box.mark = 0;
    }
}

bool cells_solve_slowly(Cells *cells, const Word *fields, bool is_sample) {
    Machine *machine = cells->solver->machine;
    if (is_sample) {
        begin_sample(cells);
    }
    cells->options.parts.count = cells->options.scores.count = 0;
    int64_t before = context_work_done(machine->context);
    Position position = position_at(cells, fields);
    context_recount(machine->context, before);
    cells->box.is_stuck = false;
    if (position == NO_POSITION) {
        return true;
    }
    (is_sample ? rules_expand_as_sample : rules_expand_uncounted)(machine, position,
                                                                  &cells->options);
    uint32_t cell = cell_from_options(cells);
    if (cell != 0) {
        set_cell(cells, cells_index(cells, fields), cell);
    }
    if (is_sample) {
        int64_t cost = context_work_done(machine->context) - before;
        cells->cost = cells->cost == 0 ? cost : (3 * cells->cost + cost) / 4;
    }
    if (machine->checks_native) {
        check_natively(cells, fields, position, cell);
    }
    return cell != 0;
}

bool cells_solve_listed(Cells *cells, const Word *fields) {
    cells->box.is_stuck = false;
    uint32_t cell = cell_from_options(cells);
    if (cell != 0) {
        set_cell(cells, cells_index(cells, fields), cell);
    }
    return cell != 0;
}

bool cells_salvage(Cells *cells, const Word *fields) {
    return cells->box.form == CELLS_MISERE && cells->options.parts.count > 0 &&
           cell_from_options(cells) == WON_CELL && cells_solve_listed(cells, fields);
}
