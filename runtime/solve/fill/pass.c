#include "runtime/solve/fill/pass.h"

#include "runtime/base/integers.h"

enum { STRETCH_WORK = 1000000, SPARED_UNKNOWN = 1000 };

/* The position that is so far along each field. */
static const Word *next_fields(BoxPass *pass) {
    for (size_t i = 0; i < pass->cells->kind->field_count; i++) {
        pass->fields[i] = pass->counts_down >> i & 1 ? pass->cells->box.sizes[i] - 1 - pass->next[i]
                                                     : pass->next[i];
    }
    return pass->fields;
}

static void move_on(BoxPass *pass, Word count) {
    size_t last = pass->cells->kind->field_count - 1;
    pass->next[last] += count;
    for (size_t i = last; i > 0 && pass->next[i] == pass->cells->box.sizes[i]; i--) {
        pass->next[i] = 0;
        pass->next[i - 1]++;
    }
}

static void solve_one(BoxPass *pass, bool is_sample) {
    pass->unknown += !cells_solve_slowly(pass->cells, next_fields(pass), is_sample);
    move_on(pass, 1);
}

/* It is paid for first, so that one which is cut short costs the same on every back end. */
static void solve_stretch(BoxPass *pass, Word count) {
    Cells *cells = pass->cells;
    cells_charge(cells, count);
    while (count > 0) {
        NativeRun *run = cells_native_run(cells);
        Word done = run != NULL ? cells->code->fill(run, &cells->box, next_fields(pass), count) : 0;
        move_on(pass, done);
        count -= done;
        if (count > 0) {
            solve_one(pass, false);
            count--;
        }
    }
}

static void solve_all(void *data) {
    BoxPass *pass = data;
    const Cells *cells = pass->cells;
    size_t last = cells->kind->field_count - 1;
    while (pass->next[0] < cells->box.sizes[0] && cells->cost <= pass->most_cost &&
           pass->unknown <= SPARED_UNKNOWN + cells->done / 2) {
        Word most = smaller(cells->until_sample, 1 + STRETCH_WORK / (cells->cost + 1));
        if (most > 0) {
            solve_stretch(pass, smaller(most, cells->box.sizes[last] - pass->next[last]));
        } else {
            solve_one(pass, true);
        }
    }
}

static void solve_in_shelter(void *data) {
    const BoxPass *pass = data;
    machine_shelter(pass->cells->solver->machine, solve_all, data);
}

bool pass_run(BoxPass *pass) {
    size_t last = pass->cells->kind->field_count - 1;
    pass->cells->box.step = pass->counts_down >> last & 1 ? -1 : 1;
    while (context_attempt(pass->cells->solver->context, INT64_MAX, solve_in_shelter, pass) ==
           ATTEMPT_FAILED) {
        if (!cells_salvage(pass->cells, pass->fields)) {
            pass->unknown += SPARED_UNKNOWN / 10; /* a failure takes as long as many positions */
        }
        move_on(pass, 1);
    }
    return pass->next[0] == pass->cells->box.sizes[0];
}
