#include "runtime/solve/fill/fill.h"

#include "runtime/base/ahead.h"
#include "runtime/base/integers.h"
#include "runtime/solve/fill/pass.h"

enum {
    FIRST_SEARCH_WORK = 100000,
    LEAST_SEARCHED = 2000, /* positions, before a box is thought of */
    /* Filling a position takes a fifth to a tenth of the time of searching it. */
    CELLS_PER_SEARCHED = 64,
    CELLS_PER_SEARCHED_AGAIN = 8, /* where a box that was filled has to be thrown away */
    SCOUTING_STEPS = 400,
    SCOUTING_WORK = 2000000,
    LONGEST_PLAYOUT = 100,
    AHEAD_SHARE = 16,
    PATIENCE = 32, /* times the work that filling should take */
};

#define MOST_CELLS 4e9

struct Fill {
    Solver *solver;
    const Kind *kind;
    Packing packing;
    BoxPass *pass;
    bool is_hopeless;
    int64_t expansions_before; /* when a box was last filled */
    /* What random play has shown. */
    int64_t next_scouting;
    Word largest[MOST_BOX_FIELDS];
    bool has_risen[MOST_BOX_FIELDS];
    bool goes_up, goes_down; /* some move leads to an earlier position, or to a later one */
    Position start;
};

Fill *fill_new(Solver *solver, const Kind *kind) {
    Fill *fill = POOL_NEW(solver->pool, Fill);
    *fill = (Fill){solver, kind, .packing = store_packing(solver->store, kind)};
    return fill;
}

bool fill_has_box(const Fill *fill) {
    return fill->pass != NULL;
}

int64_t fill_recall(const Fill *fill, Position position) {
    return fill->pass != NULL ? pass_value(fill->pass, position) : -1;
}

void fill_show_view(const Fill *fill, NativeView *view) {
    if (fill->pass == NULL) {
        return;
    }
    const NativeBox *box = &fill->pass->box;
    for (size_t i = 0; i < fill->kind->field_count; i++) {
        view->sizes[i] = box->sizes[i];
        view->strides[i] = box->strides[i];
    }
    view->end = box->sizes[0] * box->strides[0];
    view->cells = box->cells;
    view->form = box->is_wide ? VIEW_16_BITS : VIEW_8_BITS;
    view->bias = 1;
}

static bool read_fields(const Fill *fill, Position position, Word *fields) {
    bool is_own = position >> PAYLOAD_BITS == packing_key(&fill->packing, 0) >> PAYLOAD_BITS;
    if (is_own) {
        packing_unpack(&fill->packing, position, fields, NULL);
    }
    return is_own;
}

static int64_t searched(const Fill *fill) {
    return rules_of(fill->solver->machine, fill->kind->index)->expansions - fill->expansions_before;
}

/* Scouting. */

static void note_option(Fill *fill, const Word *from, Position part) {
    Word to[MOST_PACKED_FIELDS];
    if (!read_fields(fill, part, to)) {
        fill->is_hopeless |= part != NO_POSITION;
        return;
    }
    int order = 0;
    for (size_t i = 0; i < fill->kind->field_count; i++) {
        order = order != 0 ? order : (to[i] > from[i]) - (to[i] < from[i]);
        fill->has_risen[i] |= to[i] > from[i];
        fill->largest[i] = larger(fill->largest[i], to[i]);
    }
    fill->goes_up |= order <= 0;
    fill->goes_down |= order >= 0;
}

static void play_at_random(void *data) {
    Fill *fill = data;
    OptionList options = {.pool = pool_new(fill->solver->pool)};
    Position at = NO_POSITION;
    uint64_t random = 1;
    Word from[MOST_PACKED_FIELDS];
    int64_t deadline = context_work_done(fill->solver->context) + SCOUTING_WORK / 8;
    for (int step = 0; step < SCOUTING_STEPS && context_work_done(fill->solver->context) < deadline;
         step++) {
        at = step % LONGEST_PLAYOUT == 0 || !read_fields(fill, at, from) ? fill->start : at;
        read_fields(fill, at, from);
        options.parts.count = 0;
        rules_expand(fill->solver->machine, at, 0, &options);
        for (size_t i = 0; i < options.parts.count; i++) {
            note_option(fill, from, options.parts.items[i] & ~LAST_PART);
        }
        random = random * UINT64_C(6364136223846793005) + 1442695040888963407U;
        at = options.parts.count > 0
                 ? options.parts.items[(random >> 33) % options.parts.count] & ~LAST_PART
                 : NO_POSITION;
    }
    pool_free(options.pool);
}

/* Choosing a box. */

typedef struct {
    Fill *fill;
    Word sizes[MOST_BOX_FIELDS];
    Word last; /* of the first field, to be solved */
    int step;
    bool is_new;
    double cells; /* to be solved */
    bool is_filled;
} BoxPlan;

/* A field that moves may raise gets all the numbers of its width. One that has outgrown a box will
 * probably grow again. */
static Word size_for(const Fill *fill, size_t field, Word own) {
    bool is_bounded = !fill->has_risen[field] || (field == 0 && !fill->goes_down);
    Word size =
        is_bounded ? own + 1 : (Word)1 << bit_length((uint64_t)larger(own, fill->largest[field]));
    Word before = fill->pass != NULL ? fill->pass->box.sizes[field] : 0;
    size = field == 0 || before == 0 ? size
           : size <= before          ? before
                                     : larger(size, before + before / 2);
    return fill->kind->fields[field].type == FIELD_BOOL ? 2 : size;
}

/* Returns false if no box would fit. */
static bool plan_box(Fill *fill, const Word *fields, BoxPlan *plan) {
    const BoxPass *pass = fill->pass;
    *plan = (BoxPlan){fill, .last = fields[0], .step = fill->goes_down ? -1 : 1};
    plan->is_new = pass == NULL || pass->step < 0 || plan->step < 0;
    double row = 1;
    Word corner[MOST_BOX_FIELDS];
    for (size_t i = 0; i < fill->kind->field_count; i++) {
        plan->sizes[i] = size_for(fill, i, fields[i]);
        plan->is_new |= i > 0 && pass != NULL && plan->sizes[i] != pass->box.sizes[i];
        row *= i > 0 ? (double)plan->sizes[i] : 1;
    }
    /* A caller that creeps forward is served a little ahead. */
    if (!plan->is_new && fill->kind->fields[0].type == FIELD_NUMBER) {
        plan->last = larger(plan->last, pass->next[0] + pass->next[0] / AHEAD_SHARE);
        plan->sizes[0] = plan->last + 1;
    }
    Word first = !plan->is_new ? pass->next[0] : plan->step > 0 ? 0 : plan->sizes[0] - 1;
    plan->cells = row * (double)((plan->last - first) * plan->step + 1);
    for (size_t i = 0; i < fill->kind->field_count; i++) {
        corner[i] = plan->sizes[i] - 1;
    }
    double all = row * (double)plan->sizes[0];
    return plan->cells > 0 && all < MOST_CELLS &&
           all < (double)pool_available(fill->solver->pool) / 3.5 &&
           packing_pack(&fill->packing, corner) != NO_POSITION;
}

static void fill_box(void *data) {
    BoxPlan *plan = data;
    Fill *fill = plan->fill;
    if (plan->is_new) {
        pool_free(fill->pass != NULL ? fill->pass->pool : NULL);
        fill->pass = NULL;
        fill->pass = pass_new(fill->solver, fill->kind, plan->sizes, plan->step);
    }
    pass_grow(fill->pass, plan->sizes[0]);
    plan->is_filled = pass_run(fill->pass, plan->last);
}

/* How many more positions search should meet before this box is filled. */
static double still_to_search(const Fill *fill, const BoxPlan *plan) {
    if (!plan->is_new &&
        plan->cells <= (double)fill->pass->done * 2 / AHEAD_SHARE + LEAST_SEARCHED) {
        return 0;
    }
    bool wastes_one = plan->is_new && fill->pass != NULL;
    return plan->cells / (wastes_one ? CELLS_PER_SEARCHED_AGAIN : CELLS_PER_SEARCHED) -
           (double)searched(fill);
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
    fill->next_scouting = 2 * (expansions + SCOUTING_STEPS);
    fill->start = position;
    bool is_seen =
        attempt_ahead(fill->solver->context, SCOUTING_WORK, play_at_random, fill) == ATTEMPT_DONE;
    fill->is_hopeless |= !is_seen || (fill->goes_up && fill->goes_down);
    return !fill->is_hopeless;
}

/* Returns true if the search has run to its end. */
static bool race(Fill *fill, Position position, const Word *fields, Task search, void *data) {
    Context *context = fill->solver->context;
    if (fill->pass == NULL && searched(fill) < LEAST_SEARCHED &&
        context_finishes(context, FIRST_SEARCH_WORK, search, data)) {
        return true;
    }
    BoxPlan plan;
    if (!scout(fill, position) || !plan_box(fill, fields, &plan)) {
        return false;
    }
    double wanted = still_to_search(fill, &plan);
    if (wanted > 0 &&
        context_finishes(context, work_for(fill, wanted) + FIRST_SEARCH_WORK, search, data)) {
        return true;
    }
    attempt_ahead(context, work_for(fill, (plan.cells + LEAST_SEARCHED) * PATIENCE), fill_box,
                  &plan);
    fill->is_hopeless |= !plan.is_filled;
    fill->expansions_before += searched(fill);
    return false;
}

int64_t fill_or_search(Fill *fill, Position position, Task search, void *data) {
    Word fields[MOST_PACKED_FIELDS];
    if (!fill->is_hopeless && read_fields(fill, position, fields) &&
        race(fill, position, fields, search, data)) {
        return -1;
    }
    int64_t value = fill_recall(fill, position);
    if (value < 0) {
        search(data);
    }
    return value;
}
