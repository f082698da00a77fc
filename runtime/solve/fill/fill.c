#include "runtime/solve/fill/fill.h"

#include "runtime/base/ahead.h"
#include "runtime/base/integers.h"
#include "runtime/solve/fill/descent.h"
#include "runtime/solve/fill/pass.h"
#include "runtime/solve/fill/playouts.h"
#include "runtime/solve/search/path.h"

enum {
    FIRST_SEARCH_WORK = 100000,
    LEAST_SEARCHED = 2000, /* positions, before a box is thought of */
    /* Filling a position takes a tenth to a twentieth of the time of searching it. */
    CELLS_PER_SEARCHED = 64,
    CELLS_PER_SEARCHED_IF_DENSE = 1024,
    CELLS_PER_SEARCHED_AGAIN = 8, /* where a box that was filled has to be thrown away */
    AHEAD_SHARE = 16,
    SMALL_FIELD = 100,
    PATIENCE = 32, /* times the work that filling should take */
};

struct Fill {
    Solver *solver;
    const Kind *kind;
    Packing packing;
    Cells *cells; /* NULL until there is a box */
    BoxPass pass;
    bool is_hopeless, was_too_tight;
    int64_t expansions_before; /* when a box was last filled */
    bool must_descend;         /* since it has begun to, or a pass that counted down has failed */
    int64_t next_scouting;
    Playouts seen;
};

Fill *fill_of(Solver *solver, const Kind *kind) {
    Fill **fill = &solver->fills[kind->index];
    if (*fill == NULL && !solver->options.plain && native_can_fill(solver->table, kind)) {
        *fill = POOL_NEW(solver->pool, Fill);
        **fill = (Fill){solver, kind, .packing = store_packing(solver->store, kind)};
    }
    return *fill;
}

bool fill_has_box(const Fill *fill) {
    return fill->cells != NULL;
}

uint32_t fill_recall(const Fill *fill, Position position) {
    return fill->cells != NULL ? cells_of(fill->cells, position) : 0;
}

void fill_show_view(const Fill *fill, NativeView *view) {
    if (fill->cells == NULL) {
        return;
    }
    const NativeBox *box = &fill->cells->box;
    for (size_t i = 0; i < fill->kind->field_count; i++) {
        view->sizes[i] = box->sizes[i];
        view->strides[i] = box->strides[i];
    }
    view->end = cells_count(fill->cells);
    view->cells = box->cells;
    view->form = box->form == CELLS_WIDE ? VIEW_16_BITS : VIEW_8_BITS;
    view->bias = 1;
}

static bool read_fields(const Fill *fill, Position position, Word *fields) {
    return cells_read_fields(&fill->packing, position, fields);
}

static int64_t searched(const Fill *fill) {
    return rules_of(fill->solver->machine, fill->kind->index)->expansions - fill->expansions_before;
}

static bool descends(const Fill *fill) {
    return fill->must_descend || !playouts_allow_pass(&fill->seen);
}

/* Choosing a box. */

typedef struct {
    Fill *fill;
    const Word *fields; /* of the position that is wanted */
    Word sizes[MOST_BOX_FIELDS];
    bool is_new;
    double cells; /* to be added */
    int64_t most_cost;
    bool is_filled;
} BoxPlan;

/* A field that moves may raise gets the largest number that was seen in it, and if that has been
 * too little, all the numbers of its width. One that has outgrown a box will probably grow again,
 * and the first is served a little ahead of a caller that creeps forward. */
static Word size_for_pass(const Fill *fill, size_t field, Word own) {
    bool counts_down = fill->seen.leads_up >> field & 1;
    bool rises = (fill->seen.has_risen >> field & 1) && (field > 0 || counts_down);
    Word largest = rises ? larger(own, fill->seen.largest[field]) : own;
    bool is_roomy = rises && !counts_down && (fill->was_too_tight || largest > SMALL_FIELD);
    Word size = is_roomy ? (Word)1 << bit_length((uint64_t)largest) : largest + 1;
    Word before = fill->cells != NULL ? fill->cells->box.sizes[field] : 0;
    size = size <= before ? before : larger(size, before + before / (field == 0 ? AHEAD_SHARE : 2));
    return fill->kind->fields[field].type == FIELD_BOOL ? 2 : size;
}

static Word size_for_descent(const Fill *fill, size_t field, Word own) {
    return fill->seen.has_risen >> field & 1
               ? descent_size_for(&fill->kind->fields[field],
                                  larger(own, fill->seen.largest[field]))
               : own + 1;
}

/* Returns false if no box would fit, or it would be no use. */
static bool plan_box(BoxPlan *plan) {
    const Fill *fill = plan->fill;
    plan->is_new = fill->cells == NULL || fill->pass.counts_down != fill->seen.leads_up;
    plan->cells = 1;
    for (size_t i = 0; i < fill->kind->field_count; i++) {
        plan->sizes[i] =
            (descends(fill) ? size_for_descent : size_for_pass)(fill, i, plan->fields[i]);
        plan->is_new |= (i > 0 || (fill->seen.leads_up & 1)) && fill->cells != NULL &&
                        plan->sizes[i] != fill->cells->box.sizes[i];
        plan->cells *= (double)plan->sizes[i];
    }
    plan->cells -= plan->is_new ? 0 : (double)cells_count(fill->cells);
    return plan->cells > 0 && cells_would_fit(fill->solver, fill->kind, plan->sizes);
}

static void drop_box(Fill *fill) {
    pool_free(fill->cells != NULL ? fill->cells->pool : NULL);
    fill->cells = NULL;
}

/* Each form has its own native code, so a box starts wide if its values will probably need that. */
static CellForm likely_form(const Fill *fill) {
    const Search *search = fill->solver->search;
    CellForm form =
        fill->cells != NULL ? fill->cells->box.form : native_first_form(fill->solver->table);
    return form == CELLS_NARROW && search != NULL &&
                   search->largest_cell > LARGEST_NARROW_CELL * 3 / 4
               ? CELLS_WIDE
               : form;
}

static void fill_box(void *data) {
    BoxPlan *plan = data;
    Fill *fill = plan->fill;
    if (plan->is_new) {
        CellForm form = likely_form(fill);
        drop_box(fill);
        fill->cells = cells_new(fill->solver, fill->kind, plan->sizes, form);
        fill->pass = (BoxPass){fill->cells, .counts_down = fill->seen.leads_up};
    } else if (!descends(fill)) {
        cells_grow(fill->cells, plan->sizes);
    }
    fill->pass.most_cost = plan->most_cost;
    plan->is_filled = descends(fill)
                          ? descent_run(fill->cells, plan->fields, fill->expansions_before)
                          : pass_run(&fill->pass);
}

/* How many more positions search should meet before this box is filled. */
static double still_to_search(const Fill *fill, const BoxPlan *plan, bool stops_early) {
    if (!plan->is_new &&
        plan->cells <= (double)fill->cells->done * 2 / AHEAD_SHARE + LEAST_SEARCHED) {
        return 0;
    }
    int share = descends(fill)                        ? CELLS_PER_DESCENT
                : plan->is_new && fill->cells != NULL ? CELLS_PER_SEARCHED_AGAIN
                : fill->seen.is_dense && !stops_early ? CELLS_PER_SEARCHED_IF_DENSE
                                                      : CELLS_PER_SEARCHED;
    return plan->cells / share - (double)searched(fill);
}

static int64_t work_for(const Fill *fill, double positions) {
    enum { SEARCH_WORK_PER_POSITION = 10 };
    const Rules *rules = rules_of(fill->solver->machine, fill->kind->index);
    double work = positions * (SEARCH_WORK_PER_POSITION +
                               (double)rules->work / (double)(rules->expansions + 1));
    return work < 1e18 ? (int64_t)work : INT64_MAX;
}

/* It is done again each time that the search has doubled. */
static bool scout(Fill *fill, Position position) {
    int64_t expansions = searched(fill) + fill->expansions_before;
    if (expansions < fill->next_scouting) {
        return true;
    }
    fill->next_scouting = 2 * (expansions + RANDOM_STEPS);
    fill->is_hopeless |=
        !playouts_play(&fill->seen, fill->solver, position, expansions + RANDOM_STEPS) ||
        fill->seen.leaves_kind || (fill->seen.falls_apart && !is_normal_play(fill->solver->table));
    return !fill->is_hopeless;
}

/* A descent meets only what search would, so it needs no bound. */
static void try_box(BoxPlan *plan) {
    Fill *fill = plan->fill;
    int64_t work =
        descends(fill) ? INT64_MAX : work_for(fill, (plan->cells + LEAST_SEARCHED) * PATIENCE);
    fill->expansions_before += searched(fill);
    plan->most_cost = work_for(fill, PATIENCE);
    plan->is_filled = false;
    fill->must_descend = descends(fill);
    attempt_ahead(fill->solver->context, work, fill_box, plan);
    fill->expansions_before += searched(fill);
    bool is_known =
        fill->cells != NULL && cells_at(fill->cells, cells_index(fill->cells, plan->fields)) != 0;
    bool may_loosen = !is_known && !descends(fill) && !fill->was_too_tight;
    fill->was_too_tight |= may_loosen;
    if (may_loosen && plan_box(plan) && plan->is_new) {
        try_box(plan);
        return;
    }
    if (!is_known && !descends(fill) && fill->seen.leads_up != 0) {
        fill->must_descend = true;
        drop_box(fill);
        if (!fill->seen.falls_apart && plan_box(plan)) {
            try_box(plan);
        }
        return;
    }
    fill->is_hopeless |= !plan->is_filled;
    if (!plan->is_filled && descends(fill)) {
        drop_box(fill);
    }
}

/* Returns true if the search has run to its end. */
static bool race(Fill *fill, Position position, const Word *fields, FillSearch search) {
    Context *context = fill->solver->context;
    BoxPlan plan = {fill, .fields = fields};
    if (fill->cells == NULL && searched(fill) < LEAST_SEARCHED &&
        context_finishes(context, FIRST_SEARCH_WORK, search.run, search.data)) {
        return true;
    }
    if (!scout(fill, position) ||
        (descends(fill) && (search.stops_early || fill->seen.falls_apart))) {
        return false;
    }
    if (descends(fill) && fill->cells != NULL) {
        try_box(&plan);
        return false;
    }
    if (!plan_box(&plan)) {
        return false;
    }
    rules_expect_box(fill->solver->machine, fill->kind->index, likely_form(fill));
    double wanted = still_to_search(fill, &plan, search.stops_early);
    if (wanted > 0 && context_finishes(context, work_for(fill, wanted) + FIRST_SEARCH_WORK,
                                       search.run, search.data)) {
        return true;
    }
    try_box(&plan);
    return false;
}

uint32_t fill_or_search(Solver *solver, Value game, FillSearch search) {
    Fill *fill = game.type == VALUE_POSITION
                     ? fill_of(solver, store_kind(solver->store, game.position))
                     : NULL;
    uint32_t cell = fill != NULL ? fill_recall(fill, game.position) : 0;
    if (cell == 0 && fill != NULL && !fill->is_hopeless) {
        Word fields[MOST_PACKED_FIELDS] = {0};
        if (read_fields(fill, game.position, fields) && race(fill, game.position, fields, search)) {
            return 0;
        }
        cell = fill_recall(fill, game.position);
    }
    if (cell == 0) {
        search.run(search.data);
    }
    return cell;
}
