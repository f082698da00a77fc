/* Work is charged as rules.h charges it: by a sample, which always runs on bytecode. */
#include "runtime/solve/fill/pass.h"

#include <string.h>

#include "runtime/base/integers.h"

enum { SAMPLE_GAP = 2039, STRETCH_WORK = 1000000, WORK_PER_CELL = 2, SPARED_UNKNOWN = 1000 };

static size_t last_field(const BoxPass *pass) {
    return pass->kind->field_count - 1;
}

static int64_t cell_count(const BoxPass *pass) {
    return pass->box.sizes[0] * pass->box.strides[0];
}

BoxPass *pass_new(Solver *solver, const Kind *kind, const Word *sizes, int step) {
    Pool *pool = pool_new(solver->pool);
    BoxPass *pass = POOL_NEW(pool, BoxPass);
    *pass = (BoxPass){solver, kind,         store_packing(solver->store, kind),
                      pool,   .step = step, .options.pool = pool};
    Word stride = 1;
    for (size_t i = kind->field_count; i-- > 0; stride *= sizes[i]) {
        pass->box.sizes[i] = sizes[i];
        pass->box.strides[i] = stride;
        pass->next[i] = step > 0 ? 0 : sizes[i] - 1;
    }
    pass->box.cells = POOL_ARRAY(pool, uint8_t, (uint64_t)stride);
    pass->box.marks = POOL_ARRAY(pool, unsigned, LARGEST_WIDE_CELL + 1);
    return pass;
}

void pass_grow(BoxPass *pass, Word size) {
    size_t width = pass->box.is_wide ? 2 : 1;
    size_t old_bytes = (size_t)cell_count(pass) * width;
    uint64_t count = (uint64_t)(size * pass->box.strides[0]);
    if (size > pass->box.sizes[0]) {
        pass->box.cells = pool_resize(pass->pool, pass->box.cells, count, width);
        memset((char *)pass->box.cells + old_bytes, 0, (size_t)count * width - old_bytes);
        pass->box.sizes[0] = size;
    }
}

static void widen(BoxPass *pass) {
    uint8_t *narrow = pass->box.cells;
    uint16_t *wide = POOL_ARRAY(pass->pool, uint16_t, (uint64_t)cell_count(pass));
    for (int64_t i = 0; i < cell_count(pass); i++) {
        HEED_LIMITS(pass->solver->context, i);
        if (narrow[i] != 0) { /* pages that were never written take no memory */
            wide[i] = narrow[i];
        }
    }
    pool_release(pass->pool, narrow);
    pass->box.cells = wide;
    pass->box.is_wide = true;
}

static void set_cell(BoxPass *pass, unsigned cell) {
    if (cell > LARGEST_NARROW_CELL && !pass->box.is_wide) {
        widen(pass);
    }
    Word index = 0;
    for (size_t i = 0; i <= last_field(pass); i++) {
        index += pass->next[i] * pass->box.strides[i];
    }
    if (pass->box.is_wide) {
        ((uint16_t *)pass->box.cells)[index] = (uint16_t)cell;
    } else {
        ((uint8_t *)pass->box.cells)[index] = (uint8_t)cell;
    }
}

/* pass_value, made quick for a narrow box of `count` fields. */
ALWAYS_INLINE int64_t value_in_row(const BoxPass *pass, Position position, int count) {
    Key payload = position ^ packing_key(&pass->packing, 0);
    Key index = 0;
    bool is_inside = count > 0 && !pass->box.is_wide;
    for (int i = count - 1; i > 0; i--) {
        Key field = chain_take(&payload, pass->packing.fields[i].width_in_row);
        is_inside &= field < (Key)pass->box.sizes[i];
        index += field * (Key)pass->box.strides[i];
    }
    /* Any other kind or form of key leaves too much for the first field. */
    if (!is_inside || payload >= (Key)pass->box.sizes[0] ||
        (count > 1 && payload >> pass->packing.fields[0].width_in_row != 0)) {
        return position == NO_POSITION ? 0 : pass_value(pass, position);
    }
    return ((const uint8_t *)pass->box.cells)[index + payload * (Key)pass->box.strides[0]] - 1;
}

/* `count` is that of the fields, or 0 if there are many. */
ALWAYS_INLINE unsigned mex_of_options(BoxPass *pass, int count) {
    unsigned *marks = pass->box.marks;
    unsigned mark = ++pass->box.mark;
    int64_t total = 0;
    for (size_t i = 0; i < pass->options.parts.count; i++) {
        Position part = pass->options.parts.items[i];
        int64_t value = value_in_row(pass, part & ~LAST_PART, count);
        if (value < 0) {
            return 0;
        }
        total ^= value;
        if (part & LAST_PART) {
            marks[total < LARGEST_WIDE_CELL ? total + 1 : 0] = mark;
            total = 0;
        }
    }
    unsigned cell = 1;
    while (cell <= LARGEST_WIDE_CELL && marks[cell] == mark) {
        cell++;
    }
    return cell <= LARGEST_WIDE_CELL ? cell : 0;
}

/* The plain twin of the native code's fill. Returns 0 if an option is not known. */
static unsigned cell_from_options(BoxPass *pass) {
    switch (pass->kind->field_count) {
    case 1:
        return mex_of_options(pass, 1);
    case 2:
        return mex_of_options(pass, 2);
    case 3:
        return mex_of_options(pass, 3);
    default:
        return mex_of_options(pass, 0);
    }
}

static Position position_in_hand(const BoxPass *pass) {
    if (pass->kind->guard == NULL) {
        return packing_pack(&pass->packing, pass->next);
    }
    Value fields[MOST_BOX_FIELDS];
    for (size_t i = 0; i <= last_field(pass); i++) {
        fields[i] = pass->kind->fields[i].type == FIELD_BOOL ? value_truth(pass->next[i] != 0)
                                                             : value_integer(pass->next[i]);
    }
    Position position = NO_POSITION;
    machine_build(pass->solver->machine, pass->kind, fields, &position);
    return position;
}

static void move_on(BoxPass *pass, Word count) {
    pass->done += count;
    pass->until_sample -= count;
    pass->next[last_field(pass)] += count * pass->step;
    for (size_t i = last_field(pass); i > 0 && (Key)pass->next[i] >= (Key)pass->box.sizes[i]; i--) {
        pass->next[i] = pass->step > 0 ? 0 : pass->box.sizes[i] - 1;
        pass->next[i - 1] += pass->step;
    }
}

static Word fill_natively(BoxPass *pass, Word count) {
    Machine *machine = pass->solver->machine;
    Rules *rules = rules_of(machine, pass->kind->index);
    const NativeCode *code = rules->native.code;
    NativeRun *run = code != NULL && code->fill != NULL
                         ? native_run_of(machine, &rules->native, rules_fuel(rules))
                         : NULL;
    return run != NULL ? code->fill(run, &pass->box, pass->next, count, pass->step) : 0;
}

/* For tests: the native code must give the cell that its plain twin has just found. */
static void check_natively(BoxPass *pass, Position position, unsigned cell) {
    if (fill_natively(pass, 1) == 1 && position != NO_POSITION &&
        pass_value(pass, position) + 1 != cell) {
        fail_with(pass->solver->context, GRUNDY_NO_MEMORY, "report this",
                  "native code and bytecode differ at %s", solver_show(pass->solver, position));
    }
}

static void solve_one(BoxPass *pass, bool is_sample) {
    Machine *machine = pass->solver->machine;
    int64_t before = context_work_done(machine->context);
    Position position = position_in_hand(pass);
    context_recount(machine->context, before);
    unsigned cell = 0;
    if (position != NO_POSITION) {
        pass->options.parts.count = 0;
        (is_sample ? rules_expand_as_sample : rules_expand_uncounted)(machine, position,
                                                                      &pass->options);
        cell = cell_from_options(pass);
        pass->unknown += cell == 0;
        set_cell(pass, cell);
    }
    if (is_sample && position != NO_POSITION) {
        int64_t cost = context_work_done(machine->context) - before;
        pass->cost = pass->cost == 0 ? cost : (3 * pass->cost + cost) / 4;
    }
    if (machine->checks_native) {
        check_natively(pass, position, cell);
    }
    move_on(pass, 1);
}

typedef struct {
    BoxPass *pass;
    Word last;
} Stretch;

static bool is_over(const Stretch *stretch) {
    const BoxPass *pass = stretch->pass;
    return (pass->next[0] - stretch->last) * pass->step > 0 ||
           pass->unknown > SPARED_UNKNOWN + pass->done / 2;
}

static Word left_in_row(const Stretch *stretch) {
    const BoxPass *pass = stretch->pass;
    size_t last = last_field(pass);
    Word end = last == 0 ? stretch->last : pass->step > 0 ? pass->box.sizes[last] - 1 : 0;
    return (end - pass->next[last]) * pass->step + 1;
}

/* Each stretch is paid for first, so that one which is cut short costs the same on every back end.
 */
static void solve_stretch(BoxPass *pass, Word count) {
    Machine *machine = pass->solver->machine;
    rules_charge(machine, pass->kind->index, count * (pass->cost + WORK_PER_CELL));
    for (int64_t end = pass->done + count; pass->done < end;) {
        move_on(pass, machine->checks_native ? 0 : fill_natively(pass, end - pass->done));
        if (pass->done < end) {
            solve_one(pass, false);
        }
    }
}

static void solve_all(void *data) {
    const Stretch *stretch = data;
    BoxPass *pass = stretch->pass;
    while (!is_over(stretch)) {
        if (pass->until_sample > 0) {
            Word most = smaller(pass->until_sample, 1 + STRETCH_WORK / (pass->cost + 1));
            solve_stretch(pass, smaller(most, left_in_row(stretch)));
            continue;
        }
        pass->solver->context->progress = (Progress){"positions", pass->done, cell_count(pass)};
        if (pass->box.mark > UINT32_MAX / 2) {
            memset(pass->box.marks, 0, (LARGEST_WIDE_CELL + 1) * sizeof *pass->box.marks);
            pass->box.mark = 0;
        }
        pass->until_sample = 1 + smaller(SAMPLE_GAP, pass->done / 4);
        solve_one(pass, true);
    }
}

static void solve_in_shelter(void *data) {
    const Stretch *stretch = data;
    machine_shelter(stretch->pass->solver->machine, solve_all, data);
}

bool pass_run(BoxPass *pass, Word last) {
    Stretch stretch = {pass, last};
    while (context_attempt(pass->solver->context, INT64_MAX, solve_in_shelter, &stretch) ==
           ATTEMPT_FAILED) {
        pass->unknown += SPARED_UNKNOWN / 10; /* a failure takes as long as many positions */
        move_on(pass, 1);
    }
    return (pass->next[0] - last) * pass->step > 0;
}
