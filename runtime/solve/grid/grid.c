#include "runtime/solve/grid/grid.h"

#include "runtime/base/ahead.h"
#include "runtime/base/integers.h"
#include "runtime/solve/grid/layout.h"
#include "runtime/solve/search/search.h"

enum {
    SMALL_TABLE = 1 << 16,  /* positions; so few are filled without a second thought */
    POSITIONS_PER_WORK = 8, /* search gets this small a share of what filling would cost */
    /* Other rules that need more work than this leave a table nothing to save. */
    FILLING_WORK = 10000000,
    WORK_PER_POSITION = 2000,
    AHEAD_POSITIONS = 512,
    LARGEST_FIELD = 1 << 30,
};

struct Grid {
    GridTable values, outcomes;
    bool is_filling; /* another kind's search may come back here; it then gets only what is known */
    int64_t searched; /* the work spent on search since a table last grew */
};

static unsigned all_fields(const GridTable *table) {
    return (1U << table->kind->field_count) - 1;
}

Grid *grid_new(Solver *solver, const Kind *kind, const GridShape *shape) {
    Grid *grid = POOL_NEW(solver->pool, Grid);
    GridTable empty = {solver,
                       kind,
                       &grid_values,
                       shape,
                       &solver->store->kinds[kind->index].packing,
                       .box.last = (int)kind->field_count - 1};
    grid->values = grid->outcomes = empty;
    grid->outcomes.method = &grid_outcomes;
    grid->outcomes.failed_leads = grid_outcomes_suit(shape) ? 0 : all_fields(&empty);
    return grid;
}

Position grid_table_position(const GridTable *table, int64_t last) {
    const Box *box = &table->box;
    Value fields[MAX_GRID_FIELDS];
    for (int i = 0; i <= box->last; i++) {
        fields[box->field[i]] = value_integer(i == box->last ? last : box->row[i]);
    }
    Position position = NO_POSITION;
    machine_build(table->solver->machine, table->kind, fields, &position);
    return position;
}

void grid_table_read_large(const GridTable *table, Position position, int64_t *fields) {
    Value values[MAX_GRID_FIELDS];
    store_read_fields(table->solver->store, position, NULL, values);
    for (int i = 0; i <= table->box.last; i++) {
        fields[i] = values[i].integer;
    }
}

static void discard(GridTable *table) {
    pool_free(table->pool);
    table->pool = NULL;
}

typedef struct {
    Grid *grid;
    GridTable *table;
    Position position;
    int64_t fields[MAX_GRID_FIELDS];
    GridLayout layout;
    int64_t value;
    enum { DECLINED, IN_TABLE, BY_SEARCH } result;
} Request;

static void fill(void *data) {
    const Request *request = data;
    GridTable *table = request->table;
    if (table->pool == NULL) {
        table->pool = pool_new(table->solver->pool);
        table->shape = layout_shape(table);
        table->method->start(table);
    }
    int64_t place[MAX_GRID_FIELDS] = {0};
    box_by_axis(&table->box, request->fields, place);
    int64_t index = box_index(&table->box, place);
    /* A caller that creeps forward is served a little ahead, where no rule is run to do so. */
    if (!table->declared->has_other_rules && table->kind->guard == NULL) {
        index += smaller(index / 16, AHEAD_POSITIONS * table->method->row_unit);
    }
    while (table->box.filled <= index) {
        table->solver->context->progress = (Progress){"positions", table->box.filled, index};
        table->method->fill_row(table);
        box_next_row(&table->box);
    }
}

static void search_position(void *data) {
    Request *request = data;
    request->value = search_sg(request->table->solver, request->position);
}

/* A position may reach very little of the box around it. */
static bool search_is_quicker(Request *request) {
    Context *context = request->table->solver->context;
    double cost = request->layout.added / (double)request->table->method->row_unit;
    int64_t allowance = (int64_t)cost / POSITIONS_PER_WORK - request->grid->searched;
    if (cost < SMALL_TABLE || allowance <= 0) {
        return false;
    }
    int64_t before = context_work_done(context);
    bool is_done = context_attempt(context, allowance, search_position, request) == ATTEMPT_DONE;
    request->grid->searched += context_work_done(context) - before;
    return is_done;
}

/* The table holds positions that the one asked about cannot reach, so an error or a runaway met on
 * the way may be none of the user's concern. Search will meet it again if it is. */
static Attempt attempt_fill(Request *request) {
    const GridTable *table = request->table;
    Context *context = table->solver->context;
    if (table->declared->has_other_rules) {
        int64_t work = FILLING_WORK + WORK_PER_POSITION * (int64_t)request->layout.added;
        return attempt_ahead(context, work, fill, request);
    }
    return (table->kind->guard != NULL ? attempt_ahead : context_attempt)(context, INT64_MAX, fill,
                                                                          request);
}

/* Rules that do not suit one order of the axes may suit another. */
static void answer(void *data) {
    Request *request = data;
    GridTable *table = request->table;
    if (search_is_quicker(request)) {
        request->result = BY_SEARCH;
        return;
    }
    if (request->layout.is_new) {
        discard(table);
    }
    table->box = request->layout.box;
    request->grid->searched = 0;
    Attempt result = attempt_fill(request);
    if (result == ATTEMPT_DONE) {
        request->result = IN_TABLE;
    } else {
        table->failed_leads |=
            result == ATTEMPT_FAILED ? 1U << table->box.field[0] : all_fields(table);
    }
}

/* Returns false if there is no table to try. */
static bool choose_layout(Request *request) {
    const GridTable *table = request->table;
    if (request->grid->is_filling || table->failed_leads == all_fields(table)) {
        return false;
    }
    grid_table_fields(table, request->position, request->fields);
    for (int i = 0; i <= table->box.last; i++) {
        if (request->fields[i] > LARGEST_FIELD) {
            return false;
        }
    }
    request->layout = layout_choose(table, request->fields);
    return layout_fits_in_memory(table, &request->layout, request->fields);
}

static Request extend(Grid *grid, GridTable *table, Position position) {
    Request request = {grid, table, position, .result = DECLINED};
    while (request.result == DECLINED && choose_layout(&request)) {
        grid->is_filling = true;
        bool finished = context_try(table->solver->context, answer, &request);
        grid->is_filling = false;
        if (request.result == DECLINED) {
            discard(table);
        }
        if (!finished) {
            context_rethrow(table->solver->context);
        }
    }
    return request;
}

__attribute__((noinline)) static bool extend_values(Grid *grid, Position position, int64_t *value) {
    Request request = extend(grid, &grid->values, position);
    *value = request.value;
    return request.result == IN_TABLE ? grid_sg(grid, position, value)
                                      : request.result == BY_SEARCH;
}

int64_t grid_recall(const Grid *grid, Position position) {
    int64_t index = grid_table_find(&grid->values, position);
    return index < 0 ? -1 : (int64_t)((const uint32_t *)grid->values.cells)[index];
}

bool grid_sg(Grid *grid, Position position, int64_t *value) {
    *value = grid_recall(grid, position);
    return *value >= 0 || extend_values(grid, position, value);
}

__attribute__((noinline)) static bool extend_outcomes(Grid *grid, Position position,
                                                      bool *is_lost) {
    Request request = extend(grid, &grid->outcomes, position);
    *is_lost = request.value == 0;
    return request.result == IN_TABLE ? grid_is_lost(grid, position, is_lost)
                                      : request.result == BY_SEARCH;
}

/* No second table is made for what the table of values already holds. */
bool grid_is_lost(Grid *grid, Position position, bool *is_lost) {
    int64_t index = grid_table_find(&grid->outcomes, position);
    if (UNLIKELY(index < 0)) {
        int64_t value = grid_recall(grid, position);
        *is_lost = value == 0;
        return value >= 0 || extend_outcomes(grid, position, is_lost);
    }
    *is_lost = ((const uint64_t *)grid->outcomes.cells)[(uint64_t)index / 64] >> (index & 63) & 1;
    return true;
}

void grid_show_view(const Grid *grid, bool wants_values, NativeView *view) {
    const GridTable *table =
        wants_values || grid->outcomes.pool == NULL ? &grid->values : &grid->outcomes;
    const Box *box = &table->box;
    if (table->pool == NULL) {
        return;
    }
    for (int i = 0; i <= box->last; i++) {
        view->sizes[box->field[i]] = i == 0 ? box->row[0] + 1 : box->extent[i];
        view->strides[box->field[i]] = box->stride[i];
    }
    view->end = box->filled;
    view->cells = table->cells;
    view->form = table == &grid->values ? VIEW_32_BITS : VIEW_LOST_BITS;
    view->bias = 0;
}

static void scan_ray(const GridTable *table, const Ray *ray, const int64_t *place, int64_t value,
                     Sightings *found) {
    const Box *box = &table->box;
    int64_t last_turn = INT64_MAX;
    for (int i = 0; i <= box->last; i++) {
        int64_t spare = place[i] - ray->offset[i] - ray->floor[i];
        if (spare < 0) {
            return;
        }
        last_turn = ray->step[i] > 0 ? smaller(last_turn, spare / ray->step[i]) : last_turn;
    }
    context_spend(table->solver->context, 1 + last_turn / 8);
    const uint32_t *cells = table->cells;
    int64_t index = box_index(box, place) - box_index(box, ray->offset);
    int64_t step = box_distance(box, ray->step);
    for (int64_t turn = 0; turn <= last_turn; turn++) {
        if (UNLIKELY(cells[index - turn * step] == value)) {
            found->count++;
            found->turn = turn;
        }
    }
    found->length = last_turn + 1;
}

bool grid_sight(const Grid *grid, Position position, size_t rule, int64_t value, Sightings *found) {
    const GridTable *table = &grid->values;
    const GridRule *rules = table->declared->rules;
    if (rules[rule].obstacle != NULL || rules[rule].cut_count > 0 ||
        grid_table_find(table, position) < 0) {
        return false;
    }
    const Ray *rays = table->shape->rays.items;
    for (size_t i = 0; i < rule; i++) {
        rays += rules[i].ray_count;
    }
    int64_t fields[MAX_GRID_FIELDS] = {0};
    int64_t place[MAX_GRID_FIELDS] = {0};
    grid_table_fields(table, position, fields);
    box_by_axis(&table->box, fields, place);
    *found = (Sightings){0};
    for (int i = 0; i < rules[rule].ray_count; i++) {
        scan_ray(table, &rays[i], place, value, found);
    }
    found->length = rules[rule].ray_count == 1 ? found->length : 0;
    return true;
}
