#include "runtime/analysis/table/rows.h"

#include "runtime/base/ahead.h"
#include "runtime/base/integers.h"
#include "runtime/base/wording.h"
#include "runtime/session/positions.h"

enum { USUAL_LISTING_WORK = 300000000, SMALLER_LISTINGS_WORK = 100000000 };

typedef struct {
    Rows *rows;
    CellVisitor visit;
    StretchVisitor visit_stretch; /* may be NULL */
    void *data;
    Value *keys;
    int64_t done, total;
} Run;

static const char *hint_at_query(Pool *pool, const Kind *kind) {
    if (kind->field_count == 1 && kind_has_figure(kind)) {
        const char *query = pool_printf(pool, "%s(%s", kind->name,
                                        kind_has_field(kind, FIELD_BOARD)
                                            ? "rectangle(m, n)) for m in 1..4, n in 1..5"
                                            : "path(n)) for n in 0..10");
        return pool_printf(pool, "give a query, like %s", SAMPLE(pool_context(pool), query));
    }
    return pool_printf(pool, "give a query, with `for` clauses around a position like %s",
                       position_sample(pool, kind));
}

static void list_main_kind(Rows *rows) {
    Study *study = rows->study;
    const Kind *kind = study_kind_for_numbers(study);
    if (!listing_is_possible(kind)) {
        fail(study->context, hint_at_query(study->pool, kind),
             "the positions of %s cannot be listed in order",
             kind_signature(study->pool, kind, true));
    }
    rows->kind = kind;
    rows->bound = rows->request.to >= 0 ? rows->request.to : listing_usual_bound(kind);
    rows->heading.variables = POOL_ARRAY(study->pool, const char *, kind->field_count);
    for (size_t i = 0; i < kind->field_count; i++) {
        rows->heading.variables[rows->heading.variable_count++] = kind->fields[i].name;
    }
}

Rows rows_new(Study *study, RowsRequest request) {
    const Query *query = request.query;
    Rows rows = {.study = study,
                 .request = request,
                 .query = query,
                 .heading.store = study->store,
                 .as_outcomes = request.outcomes || is_misere_play(study->table)};
    if (query == NULL) {
        list_main_kind(&rows);
        return rows;
    }
    rows.heading.variables = POOL_ARRAY(study->pool, const char *, query->variable_count);
    for (size_t i = 0; i < query->variable_count; i++) {
        if (query->variables[i].is_looped) {
            rows.heading.variables[rows.heading.variable_count++] = query->variables[i].name;
        }
    }
    return rows;
}

/* Replaces the games in a value, however deep in lists, by their values. */
static Value solve_within(Rows *rows, Solver *solver, Value value) {
    Study *study = rows->study;
    if (value_is_game(value) && rows->as_outcomes) {
        fail_at(study->context, rows->query->span, "ask for losing(...) or winning(...) of each",
                "a list cannot hold outcomes");
    }
    if (value_is_game(value)) {
        return value_integer(is_scoring_play(study->table) ? solver_margin(solver, value)
                                                           : solver_sg(solver, value));
    }
    if (value.type != VALUE_LIST || value.list->items == NULL) {
        return value;
    }
    Value *items = list_unpack(&study->arena, value.list, 0);
    for (int64_t i = 0; i < value.list->length; i++) {
        items[i] = solve_within(rows, solver, items[i]);
    }
    return value_list_over(&study->arena, items, value.list->length);
}

__attribute__((noinline)) static Cell solve_cell(Rows *rows, Value value) {
    Study *study = rows->study;
    Solver *solver = session_solver(study->session);
    Cell cell = {0};
    if (rows->keeps_games) {
        cell.value = value;
    } else if (rows->request.outcomes && !value_acts_as_game(value)) {
        fail_at(study->context, rows->query->span,
                pool_printf(study->pool, "leave out %s, or ask about a position",
                            WORDING(study->context, "outcomes", NULL)),
                "only a game has an outcome, and this is %s", value_type_name(value));
    } else if (rows->request.outcomes || (rows->as_outcomes && value_is_game(value))) {
        cell.outcome = (char)solver_outcome(solver, value);
    } else if (value_is_game(value) && is_loopy_play(study->table)) {
        cell = cell_of_smith(solver_value(solver, &study->arena, value));
    } else {
        cell.value = solve_within(rows, solver, value);
    }
    rows->grounds = grounds_join(rows->grounds, solver_take_grounds(solver));
    return cell;
}

/* Nearly every row of a large table is there already, and asking in full would be most of its cost.
 */
static void make_cell(Rows *rows, Value value, Cell *cell) {
    bool wants_sg = value.type == VALUE_POSITION && !rows->keeps_games && !rows->as_outcomes &&
                    is_normal_play(rows->study->table);
    int64_t known =
        wants_sg ? solver_tabled_sg(session_solver(rows->study->session), value.position) : -1;
    if (known >= 0) {
        *cell = cell_of(value_integer(known));
    } else {
        *cell = solve_cell(rows, value);
    }
}

void rows_refuse_bound(Context *context) {
    fail(context,
         SENTENCE(context, "put the range in the query's `for`, as in %s",
                  SAMPLE(context, "nim(n) for n in 0..9")),
         "%s bounds the list of positions, which a query replaces", WORDING(context, "to", NULL));
}

Cell rows_cell_of(Rows *rows, Value value) {
    Cell cell;
    make_cell(rows, value, &cell);
    return cell;
}

bool rows_cell_at(Rows *rows, const Value *fields, Cell *cell) {
    Position position = 0;
    if (!session_build(rows->study->session, rows->kind, fields, &position)) {
        return false;
    }
    make_cell(rows, value_position(position), cell);
    return true;
}

static void count_row(Run *run) {
    run->rows->study->context->progress = (Progress){"rows", ++run->done, run->total};
}

/* Hands over what a solver has in an array of this row and those after it. Returns how many. */
static int64_t visit_tabled(Run *run, const Value *fields) {
    const Rows *rows = run->rows;
    size_t last = rows->kind->field_count - 1;
    Stretch stretch = {0};
    NativeView *view = &stretch.view;
    solver_show_view(session_solver(rows->study->session), rows->kind, !rows->as_outcomes, view);
    for (size_t i = 0; i <= last; i++) {
        if (view->end == 0 || (uint64_t)fields[i].integer >= (uint64_t)view->sizes[i]) {
            return 0;
        }
        stretch.first += fields[i].integer * view->strides[i];
    }
    if (stretch.first >= view->end) {
        return 0;
    }
    stretch.stride = view->strides[last];
    stretch.most =
        smaller(smaller(view->sizes[last] - 1, rows->bound) + 1 - fields[last].integer,
                smaller((view->end - 1 - stretch.first) / stretch.stride + 1, HEED_INTERVAL));
    int64_t count = run->visit_stretch(run->data, &stretch);
    run->done += count;
    context_spend(rows->study->context, count / 8);
    return count;
}

static int64_t visit_fields(void *data, const Value *fields) {
    Run *run = data;
    int64_t tabled = run->visit_stretch != NULL ? visit_tabled(run, fields) : 0;
    if (tabled > 0) {
        return tabled;
    }
    Arena *arena = &run->rows->study->arena;
    size_t mark = arena_mark(arena);
    Cell cell;
    bool is_legal = rows_cell_at(run->rows, fields, &cell);
    count_row(run);
    bool goes_on = !is_legal || run->visit(run->data, fields, cell);
    arena_release(arena, mark);
    return goes_on;
}

void rows_pick_keys(const Rows *rows, const Row *row, Value *keys) {
    const Query *query = rows->query;
    for (size_t i = 0, key = 0; i < query->variable_count; i++) {
        if (query->variables[i].is_looped) {
            keys[key++] = row->variables[i];
        }
    }
}

static bool visit_row(void *data, const Row *row) {
    Run *run = data;
    Study *study = run->rows->study;
    rows_pick_keys(run->rows, row, run->keys);
    size_t mark = arena_mark(&study->arena);
    Cell cell;
    make_cell(run->rows, row->value, &cell);
    count_row(run);
    context_spend(study->context, 5);
    bool goes_on = run->visit(run->data, run->keys, cell);
    arena_release(&study->arena, mark);
    return goes_on;
}

typedef struct {
    Rows *rows;
    const Kind *kind;
    int64_t count, first;
    const HeapValues *values;
} Tabulation;

static void tabulate(void *data) {
    Tabulation *heaps = data;
    Solver *solver = session_solver(heaps->rows->study->session);
    heaps->values = solver_sequence(solver, heaps->kind, heaps->count, &heaps->first);
}

/* If the rules fail on some heap, the rows before it are still good, and may be all that is wanted.
 * A checkpoint's own failures must not be passed over. */
static Tabulation tabulate_ahead(Rows *rows, const Kind *kind, int64_t count) {
    Tabulation heaps = {rows, kind, .count = count};
    if (rows->request.is_saved) {
        tabulate(&heaps);
    } else {
        context_attempt(rows->study->context, INT64_MAX, tabulate, &heaps);
    }
    return heaps;
}

static bool is_a_sequence(const Rows *rows) {
    return rows->query == NULL && kind_is_sequence(rows->kind) &&
           !rows->kind->fields[0].is_signed && is_normal_play(rows->study->table);
}

/* A listing too long to hold goes row by row instead, for someone who reads only its start. */
const HeapValues *rows_sequence(Rows *rows, int64_t *first) {
    Study *study = rows->study;
    if (!is_a_sequence(rows) || (uint64_t)rows->bound >= pool_available(study->pool)) {
        return NULL;
    }
    Tabulation heaps = tabulate_ahead(rows, rows->kind, rows->bound + 1);
    rows->grounds =
        grounds_join(rows->grounds, solver_take_grounds(session_solver(study->session)));
    *first = heaps.first;
    return heaps.values;
}

static void run_sequence(Run *run, const HeapValues *values, int64_t first) {
    for (int64_t heap = first; heap <= run->rows->bound; heap++) {
        Value key = value_integer(heap);
        Cell cell = cell_of(value_integer(heap_value(values, heap)));
        if (run->rows->as_outcomes) {
            cell = (Cell){.outcome = (char)(cell.value.integer == 0 ? OUTCOME_P : OUTCOME_N)};
        }
        count_row(run);
        context_spend(run->rows->study->context, 2);
        if (!run->visit(run->data, &key, cell)) {
            return;
        }
    }
}

/* A kernel does better on the last heap first than creeping up to it, and a checkpoint needs the
 * heaps in order from 0. */
static void prepare_heaps(Rows *rows) {
    Study *study = rows->study;
    const Kind *kind = rows->query->sequence_of;
    int64_t first = 0;
    int64_t last = 0;
    session_range_ends(study->session, rows->query, &first, &last);
    last = rows->request.to >= 0 ? smaller(last, rows->request.to) : last;
    bool is_dense =
        first >= 0 && first <= last / 2 && (uint64_t)last < pool_available(study->pool) / 8;
    if ((is_dense || rows->request.is_saved) && last >= 0 && last < INT64_MAX &&
        is_normal_play(study->table)) {
        tabulate_ahead(rows, kind, last + 1);
    }
}

/* 0 when unknown. */
static int64_t expected_rows(const Rows *rows) {
    if (rows->query == NULL) {
        return listing_size(rows->kind, rows->bound);
    }
    int64_t first = 0;
    int64_t last = 0;
    int64_t count = 0;
    if (rows->query->range_ends != NULL) {
        session_range_ends(rows->study->session, rows->query, &first, &last);
    }
    return __builtin_sub_overflow(last, first, &count) ? 0 : count;
}

/* An array does not say which of its positions are legal. */
static bool has_stretches(const Rows *rows) {
    const Kind *kind = rows->kind;
    return rows->query == NULL && kind->guard == NULL && kind->field_count > 0 &&
           kind->field_count <= MOST_BOX_FIELDS &&
           kind->fields[kind->field_count - 1].type == FIELD_NUMBER && !rows->request.is_saved;
}

void rows_run(Rows *rows, CellVisitor visit, void *data) {
    rows_run_in_stretches(rows, visit, NULL, data);
}

void rows_run_in_stretches(Rows *rows, CellVisitor visit, StretchVisitor visit_stretch,
                           void *data) {
    Study *study = rows->study;
    Run run = {rows, visit, has_stretches(rows) ? visit_stretch : NULL, data,
               .total = expected_rows(rows)};
    int64_t first = 0;
    const HeapValues *values = rows_sequence(rows, &first);
    if (values != NULL) {
        run_sequence(&run, values, first);
    } else if (rows->query == NULL) {
        listing_run(study->pool, rows->kind, rows->bound, visit_fields, &run);
    } else {
        if (rows->query->sequence_of != NULL) {
            prepare_heaps(rows);
        }
        run.keys = POOL_ARRAY(study->pool, Value, rows->heading.variable_count);
        session_run(study->session, rows->query, visit_row, &run);
    }
    rows->grounds.used_symmetry |= session_symmetries(study->session)->were_used;
}

static bool stop_at_once(void *data __attribute__((unused)),
                         const Value *keys __attribute__((unused)),
                         Cell cell __attribute__((unused))) {
    return false;
}

typedef struct {
    Rows rows;
    int64_t count;
    int64_t reached; /* the last bound that was finished with some rows; -1 for none */
} Trial;

static bool count_only(void *data, const Value *keys __attribute__((unused)),
                       Cell cell __attribute__((unused))) {
    ++*(int64_t *)data;
    return true;
}

static void try_listing(void *data) {
    Trial *trial = data;
    rows_run(&trial->rows, count_only, &trial->count);
}

static void try_smaller_listings(void *data) {
    Trial *trial = data;
    int64_t usual = trial->rows.bound;
    trial->count = 0;
    for (trial->rows.bound = 0; trial->rows.bound <= usual; trial->rows.bound++) {
        try_listing(trial);
        trial->reached = trial->count > 0 ? trial->rows.bound : -1;
    }
}

/* What a trial works out is remembered, so the real run is quick. That run also meets again any
 * error in the rules, and it goes at least as far as the first row. */
void rows_bound_by_effort(Rows *rows) {
    Context *context = rows->study->context;
    Trial trial = {*rows, .reached = -1};
    if (rows->query != NULL || rows->request.to >= 0 ||
        attempt_ahead(context, USUAL_LISTING_WORK, try_listing, &trial) != ATTEMPT_GAVE_UP ||
        context->error.kind != ERROR_GAVE_UP) {
        return;
    }
    if (attempt_ahead(context, SMALLER_LISTINGS_WORK, try_smaller_listings, &trial) !=
        ATTEMPT_DONE) {
        int64_t bound = trial.reached >= 0 ? trial.reached : trial.rows.bound;
        rows->was_cut = bound < rows->bound;
        rows->bound = bound;
    }
}

void rows_insist_on_first(Rows *rows) {
    rows_run(rows, stop_at_once, NULL);
}
