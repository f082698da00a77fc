#include "runtime/analysis/look/look.h"

#include "runtime/base/integers.h"
#include "runtime/session/positions.h"
#include "runtime/session/sources.h"

enum {
    PERIOD_WORK = 70000000, /* most of a second */
    BRIEF_WORK = 1000000,   /* for a period that is short enough to fold the first values */
    OTHER_WORK = 20000000,
    PART_MEMORY = 64 << 20,
    FIRST_HEAP_BOUND = 100000,
    HEAPS_SHOWN = 60,
    ROWS_SHOWN = 16,
    GRID_BOUND = 9,
    WIDEST_FOLD = 20,
};

/* What the parts pass to their tasks. */
typedef struct {
    Study *study;
    Look *look;
    Diagnostics findings;
    Rows rows;
    size_t row_limit;
    const Value *fields; /* of the row being worked out */
    Cell cell;
    bool is_legal;
} Part;

/* Like context_attempt, with an allowance of memory too: a search that only ever goes deeper does
 * little work for each page that it fills. */
static Attempt attempt(Study *study, int64_t work, Task task, void *data) {
    Attempt result = ATTEMPT_GAVE_UP;
    Budget *budget = study->context->budget;
    size_t limit = budget->memory_limit;
    bool is_capped = pool_available(study->pool) > PART_MEMORY;
    if (is_capped) {
        budget->memory_limit = atomic_load(&budget->memory_used) + PART_MEMORY;
    }
    bool is_over = context_try_attempt(study->context, work, task, data, &result);
    budget->memory_limit = limit;
    if (!is_over && (!is_capped || study->context->error.code == GRUNDY_NO_MEMORY)) {
        context_rethrow(study->context);
    }
    context_poll(study->context); /* Ctrl-C and the time limit end the whole look */
    return result;
}

static void examine(void *data) {
    Part *part = data;
    Study *study = part->study;
    for (size_t i = 0; i < study->table->kind_count; i++) {
        solver_examine(session_solver(study->session), study->pool, &study->table->kinds[i],
                       &part->findings);
    }
}

Look look_begin(Study *study) {
    Part part = {.study = study};
    attempt(study, OTHER_WORK, examine, &part);
    for (size_t i = 0; i < part.findings.count; i++) {
        const Diagnostic *finding = &part.findings.items[i];
        if (!finding->is_warning) {
            fail_at(study->context, finding->span, finding->hint, "%s%s%s", finding->message,
                    finding->detail ? "\n" : "", finding->detail ? finding->detail : "");
        }
        study_tell(study, finding);
    }
    const Kind *kind = kind_for_numbers(study->table);
    return (Look){params_in_force(study), source_title(study->pool, study->source), kind,
                  .has_table = kind != NULL && kind->field_count > 0 && listing_is_possible(kind),
                  .values.heading.store = study->store};
}

/* An error far out in the sequence is for a full search to report. */
void look_for_period(Study *study, Look *look, bool is_brief) {
    if (look->kind == NULL || !kind_is_sequence(look->kind) || look->period_is_final) {
        return;
    }
    PeriodSearch search = period_search_new(study, (RowsRequest){.to = -1});
    int64_t work = is_brief ? BRIEF_WORK : is_normal_play(study->table) ? PERIOD_WORK : OTHER_WORK;
    Attempt result = attempt(study, work, period_search_run, &search);
    if (result == ATTEMPT_GAVE_UP) {
        period_search_salvage(&search);
    }
    look->period = search.answer;
    look->period_is_final = result != ATTEMPT_GAVE_UP;
    const PeriodReport *report = &look->period.report;
    bool has_ended = result == ATTEMPT_DONE && report->status == PERIOD_NONE &&
                     report->computed < CONJECTURE_LEAST_COUNT; /* as a graph's vertices do */
    look->has_period = result != ATTEMPT_FAILED && report->computed > 0 && !has_ended;
}

static void solve_start(void *data) {
    Part *part = data;
    Study *study = part->study;
    Value game;
    if (position_start(study, &game)) {
        part->look->start = solver_solve(session_solver(study->session), study->pool, game,
                                         (SolveRequest){.move_limit = 1});
        part->look->has_start = true;
    }
}

void look_at_start(Study *study, Look *look) {
    Attempt result = attempt(study, OTHER_WORK, solve_start, &(Part){study, .look = look});
    if (result == ATTEMPT_FAILED) {
        context_rethrow(study->context);
    }
    look->start_is_long = result == ATTEMPT_GAVE_UP;
}

static bool has_lists(const Kind *kind) {
    for (size_t i = 0; i < kind->field_count; i++) {
        if (field_holds_list(&kind->fields[i])) {
            return true;
        }
    }
    return false;
}

static void work_out_cell(void *data) {
    Part *part = data;
    part->is_legal = rows_cell_at(&part->rows, part->fields, &part->cell);
}

/* Rules often expect more of a list than its `if` says, so a list that they fail on is skipped. */
static int64_t add_row(void *data, const Value *fields) {
    Part *part = data;
    Context *context = part->study->context;
    Look *look = part->look;
    part->fields = fields;
    if (!context_try(context, work_out_cell, part)) {
        if (context->error.kind != ERROR_INPUT || !has_lists(look->kind)) {
            context_rethrow(context);
        }
        look->obstacle = pool_printf(part->study->pool, "%s", context->error.message);
    } else if (part->is_legal) {
        held_add(&look->values, fields, part->cell);
    }
    return look->values.count < part->row_limit;
}

static void list_rows(void *data) {
    Part *part = data;
    listing_run(part->study->pool, part->look->kind, part->rows.bound, add_row, part);
}

/* Folds a sequence at a multiple of its period, so that the period can be seen. */
static int64_t choose_columns(const Look *look) {
    const PeriodReport *report = &look->period.report;
    if (!look->has_period || report->status == PERIOD_NONE || report->period > WIDEST_FOLD) {
        return 10;
    }
    return (10 + report->period - 1) / report->period * report->period;
}

static void choose_extent(Part *part) {
    Look *look = part->look;
    const Kind *kind = look->kind;
    if (kind_is_sequence(kind)) {
        look->columns = choose_columns(look);
        part->row_limit =
            (size_t)((HEAPS_SHOWN + look->columns - 1) / look->columns * look->columns);
        part->rows.bound = kind->fields[0].is_signed ? HEAPS_SHOWN / 2 : FIRST_HEAP_BOUND;
    } else if (kind->field_count == 2 && kind->fields[0].type == FIELD_NUMBER &&
               kind->fields[1].type == FIELD_NUMBER) {
        part->rows.bound = GRID_BOUND;
        part->row_limit = SIZE_MAX;
    } else if (!has_lists(kind)) {
        part->rows.bound = kind->field_count == 2 ? GRID_BOUND : 2;
    }
}

void look_at_values(Study *study, Look *look) {
    if (!look->has_table) {
        return;
    }
    Part part = {study, look, .rows = rows_new(study, (RowsRequest){.to = -1}),
                 .row_limit = ROWS_SHOWN};
    choose_extent(&part);
    look->values = held_new(study->pool, part.rows.heading);
    Attempt result = attempt(study, OTHER_WORK, list_rows, &part);
    look->values.grounds = part.rows.grounds;
    look->used_symmetry = study_used_symmetry(study);
    if (result == ATTEMPT_FAILED) {
        context_rethrow(study->context);
    }
    if (result == ATTEMPT_GAVE_UP) {
        look->obstacle = "the search is long, or some line of play never ends";
    }
}
