#include "runtime/analysis/period/sequence.h"

#include "runtime/base/integers.h"
#include "runtime/base/wording.h"

/* Outcomes may need a search over whole sums, so they are not taken far unless asked. */
enum {
    USUAL_OUTCOME_BOUND = 1000,
    MOST_OUTCOMES_REUSED = 1000000,
    USUAL_WHOLE_SUM_WORK = 50000000
};

static void check_main_kind(Study *study) {
    const Kind *kind = study_kind_for_numbers(study);
    if (kind_is_sequence(kind)) {
        return;
    }
    Text hint = text_new(study->pool);
    text_printf(&hint, "give a query with one `for`, like '%s", kind->name);
    for (size_t i = 0; i < kind->field_count; i++) {
        FieldType type = kind->fields[i].type;
        const char *number = i == 0 ? "n" : "1";
        text_printf(&hint, "%s%s", i == 0 ? "(" : ", ",
                    type == FIELD_NUMBER                      ? number
                    : type == FIELD_BOOL                      ? "true"
                    : type == FIELD_LIST || type == FIELD_BAG ? "[n]"
                    : type == FIELD_BOARD                     ? "rectangle(2, n)"
                    : type == FIELD_GRAPH                     ? "path(n)"
                                                              : "...");
    }
    text_printf(&hint, "%s for n in 0..%d'", kind->field_count > 0 ? ")" : "",
                kind_has_figure(kind) ? 20 : 2000);
    fail(study->context, text_string(&hint),
         "%s is not a single number, so its values are not a sequence",
         kind_signature(study->pool, kind, true));
}

PeriodSearch period_search_new(Study *study, RowsRequest request) {
    const Query *query = request.query;
    if (query == NULL) {
        check_main_kind(study);
    }
    PeriodSearch search = {.rows = rows_new(study, request),
                           .infinite_values = interner_new(study->pool)};
    bool is_of_heaps = query == NULL || query->sequence_of != NULL;
    search.answer.of_outcomes = is_of_heaps && search.rows.as_outcomes;
    search.answer.of_margins = is_of_heaps && is_scoring_play(study->table);
    size_t variables = search.rows.heading.variable_count;
    if (query != NULL && variables != 1) {
        fail_at(study->context, query->span,
                SENTENCE(study->context, "write it like %s",
                         SAMPLE(study->context, "heap(n) for n in 0..2000")),
                "a sequence has one `for` variable, and this query has %zu", variables);
    }
    if (request.to < 0) {
        search.rows.bound = USUAL_OUTCOME_BOUND;
    }
    return search;
}

/* Returns false if the solver leaves this kind's sequence to a conjecture made here. */
static bool ask_solver(PeriodSearch *search, const Kind *kind, int64_t last) {
    Study *study = search->rows.study;
    Solver *solver = session_solver(study->session);
    if (search->rows.as_outcomes) {
        return solver_outcome_period(solver, kind, last, &search->answer.report);
    }
    if (!is_normal_play(study->table) ||
        (search->rows.query != NULL && solver_plan(solver, study->pool, kind).theorem == NULL)) {
        return false;
    }
    solver_period(solver, kind, last, &search->answer.report);
    return true;
}

static bool ask_about_heaps(PeriodSearch *search, int64_t first, int64_t last) {
    const Kind *kind = search->rows.query->sequence_of;
    Value field = value_integer(first);
    Position position = 0;
    return kind != NULL && kind_is_sequence(kind) && first >= 0 &&
           session_build(search->rows.study->session, kind, &field, &position) &&
           ask_solver(search, kind, last);
}

static bool ask_about_row(PeriodSearch *search, int64_t last) {
    Study *study = search->rows.study;
    RowRequest request = {search->rows.query->row, last, search->rows.as_outcomes};
    PeriodReport report;
    if (!solver_row_period(session_solver(study->session), study->pool, request, &report)) {
        const char **theorem = &search->answer.report.theorem;
        *theorem = *theorem != NULL ? *theorem : report.theorem;
        return false;
    }
    search->answer.report = report;
    search->answer.of_outcomes = request.of_outcomes;
    return true;
}

/* Returns whether the theorem's report answers the question. It starts at the first legal heap, so
 * for a later start only a proof carries over. */
static bool ask_theorem(PeriodSearch *search) {
    Study *study = search->rows.study;
    const Query *query = search->rows.query;
    PeriodReport *report = &search->answer.report;
    int64_t last = search->rows.request.to;
    if (query == NULL) {
        return ask_solver(search, search->rows.kind, last);
    }
    if (query->row == NULL) {
        return false;
    }
    int64_t first = 0;
    int64_t end = 0;
    session_range_ends(study->session, query, &first, &end);
    last = last >= 0 && last < end ? last : end;
    if (last < first || !(ask_about_heaps(search, first, last) || ask_about_row(search, last))) {
        return false;
    }
    if (report->status == PERIOD_PROVED && report->preperiod < first) {
        report->preperiod = first;
    }
    return first == 0 || report->status == PERIOD_PROVED;
}

static int64_t number_for(PeriodSearch *search, Cell cell) {
    if (cell.is_infinite) {
        search->answer.has_infinite = true;
        return -1 - (int64_t)store_intern(search->rows.study->store, &search->infinite_values,
                                          &cell.value, 1);
    }
    return cell.outcome != 0 ? cell.outcome : cell.value.integer;
}

static bool gather(void *data, const Value *keys, Cell cell) {
    PeriodSearch *search = data;
    Study *study = search->rows.study;
    Span span = search->rows.query ? search->rows.query->span : search->rows.kind->span;
    int64_t count = (int64_t)search->values.count;
    search->first = count == 0 ? keys[0].integer : search->first;
    if (keys[0].type != VALUE_INTEGER || keys[0].integer < search->first ||
        (uint64_t)keys[0].integer - (uint64_t)search->first != (uint64_t)count) {
        fail_at(study->context, span,
                "let the variable run over a range a..b; for every other heap, write heap(2 * n)",
                "a sequence needs consecutive integers, but `%s` comes to %s",
                search->rows.heading.variables[0],
                value_string(study->pool, study->store, keys[0], PRINT_BRIEF));
    }
    if (cell.value.type > VALUE_TRUTH && !cell.is_infinite) {
        fail_at(study->context, span, "ask about one item of it at a time",
                "a period is sought in numbers, truths or outcomes, not in %s",
                value_type_name(cell.value));
    }
    if (search->rows.request.to >= 0 && keys[0].integer > search->rows.request.to) {
        return false;
    }
    search->answer.of_outcomes = cell.outcome != 0;
    VEC_PUSH(study->pool, &search->values, number_for(search, cell));
    return keys[0].integer != search->rows.request.to || search->rows.request.to < 0;
}

static void note_symmetry(PeriodSearch *search) {
    search->answer.used_symmetry = session_symmetries(search->rows.study->session)->were_used;
}

void period_search_salvage(void *data) {
    PeriodSearch *search = data;
    PeriodReport *report = &search->answer.report;
    note_symmetry(search);
    if (search->values.count > 0) {
        const char *theorem = report->theorem;
        *report = period_conjecture(search->rows.study->pool, search->values.items,
                                    (int64_t)search->values.count, search->first);
        report->theorem = theorem;
    }
    if (search->answer.has_infinite && report->saltus != 0) {
        report->status = PERIOD_NONE;
    }
}

static void gather_rows(void *data) {
    PeriodSearch *search = data;
    rows_run(&search->rows, gather, search);
}

void period_search_run(void *data) {
    PeriodSearch *search = data;
    if (ask_theorem(search)) {
        note_symmetry(search);
        return;
    }
    Study *study = search->rows.study;
    if (search->rows.request.to < 0) {
        int64_t known = smaller(search->answer.report.computed, MOST_OUTCOMES_REUSED);
        search->rows.bound = larger(search->rows.bound, known - 1);
    }
    search->answer.report = (PeriodReport){.theorem = search->answer.report.theorem};
    search->values.count = 0;
    if (is_normal_play(study->table) || search->rows.query != NULL ||
        search->rows.request.to >= 0) {
        gather_rows(search);
    } else {
        context_finishes(study->context, USUAL_WHOLE_SUM_WORK, gather_rows, search);
    }
    period_search_salvage(search);
}
