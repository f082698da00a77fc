/* A part of a table, for a client that shows it and lets each cell be explained. */
#include "lang/syntax/ast.h"
#include "lang/syntax/walk.h"
#include "runtime/analysis/period/brief_period.h"
#include "runtime/analysis/table/window.h"
#include "runtime/api/questions/rows.h"
#include "runtime/report/grounds.h"
#include "runtime/report/json.h"
#include "runtime/report/table/cell.h"

enum { USUAL_LIMIT = 1000, USUAL_SIDE = 32, BRIEF_WORK = 3000000 };

typedef struct {
    Rows rows;
    const Rendering *to;
    int64_t limit;
    Extent lines, columns;
    TableBox box;
    bool has_more;
    int64_t period;
    size_t whole; /* how much of the output's text is whole rows */
} Telling;

/* A param that is set twice is written twice, and the later one counts. */
static void write_params(const Rendering *to, const Query *query, const Value *bound) {
    json_key(to->out, "params");
    output_byte(to->out, '{');
    for (size_t i = 0; i < query->node->clauses.count; i++) {
        const Clause *clause = &query->node->clauses.items[i];
        if (clause->param != NULL) {
            json_typed_member(to->out, to->store, clause->param->name, *bound);
        }
        bound += clause->names.count;
    }
    output_byte(to->out, '}');
}

static void write_subject(const Telling *telling, const WindowRow *row) {
    const Rendering *to = telling->to;
    bool is_zero = cell_is_number(row->cell) && row->cell.value.integer == 0;
    json_truth_member(to->out, "losing",
                      row->cell.outcome == OUTCOME_P ||
                          (is_zero && !is_scoring_play(to->store->table)));
    json_typed_member(to->out, to->store, "position", row->subject);
    if (telling->rows.query != NULL) {
        write_params(to, telling->rows.query, row->bound);
    }
}

static void write_row(void *data, const WindowRow *row) {
    Telling *telling = data;
    const Rendering *to = telling->to;
    json_item(to->out);
    output_add(to->out, "{\"keys\": [");
    for (size_t i = 0; i < telling->rows.heading.variable_count; i++) {
        json_item(to->out);
        json_value(to->out, to->store, row->keys[i]);
    }
    output_byte(to->out, ']');
    json_key(to->out, "value");
    cell_json(to->out, to->store, row->cell);
    if (value_is_game(row->subject) || row->cell.outcome != 0) {
        write_subject(telling, row);
    }
    if (telling->box.count > 0) {
        json_integer_member(to->out, "line", row->line);
        json_integer_member(to->out, "column", row->column);
    }
    output_byte(to->out, '}');
    telling->whole = to->out->text.bytes.count;
}

static void write_heading(Output *out, Heading heading, TableBox box) {
    output_add(out, "{\"variables\": [");
    for (size_t i = 0; i < heading.variable_count; i++) {
        json_item(out);
        json_quoted(out, heading.variables[i]);
    }
    output_add(out, "], \"axes\": [");
    for (size_t i = 0; i < box.count; i++) {
        json_item(out);
        output_byte(out, '{');
        json_integer_member(out, "first", box.axes[i].first);
        json_integer_member(out, "size", box.axes[i].size);
        json_truth_member(out, "is_truth", box.axes[i].is_truth);
        output_byte(out, '}');
    }
    output_add(out, "], \"rows\": [");
}

static bool is_more_than_numbers(void *data __attribute__((unused)), const Node *node) {
    return node->type != NODE_INTEGER && node->type != NODE_LIST && node->type != NODE_RANGE &&
           node->type != NODE_BINARY && node->type != NODE_NEGATE;
}

/* `5` and `[1, 2]` would be tables of themselves, which nobody wants to be shown. */
static Rows rows_of(Job *job) {
    Rows rows = job_table_rows(job);
    const QueryNode *node = rows.query != NULL ? rows.query->node : NULL;
    if (node == NULL || node->clauses.count > 0 || job->study.table->main_kind == NULL ||
        walk_any(node->value, is_more_than_numbers, NULL)) {
        return rows;
    }
    rows.request.query = job_position_as_query(job);
    return rows_new(&job->study, rows.request);
}

static Extent extent_of(Job *job, const char *skip, const char *count) {
    return (Extent){job_count(job, skip, 0, INT64_MAX / 2, 0),
                    job_count(job, count, 1, INT64_MAX / 2, USUAL_SIDE)};
}

/* The period comes last, so that the rows do not rest on it. */
static void write_rows(void *data) {
    Telling *telling = data;
    Rows *rows = &telling->rows;
    if (telling->box.count > 0) {
        window_of_box(rows, telling->box, telling->lines, telling->columns, write_row, telling);
    } else {
        telling->has_more = window_of_rows(rows, telling->limit, write_row, telling);
    }
    rows->grounds.used_symmetry |= study_used_symmetry(rows->study);
    PeriodReport report = brief_period(rows, BRIEF_WORK);
    telling->period = report.status == PERIOD_NONE ? 0 : report.period;
}

/* The rows before a failure are good, and its report closes their list. */
static void break_off(void *data) {
    const Telling *telling = data;
    telling->to->out->text.bytes.count = telling->whole;
    output_flush(telling->to->out);
}

static void tell(Job *job) {
    Context *context = job->study.context;
    Output *out = job->rendering->out;
    if (job->rendering->format != FORMAT_JSON) {
        fail(context, "ask for JSON, or for a table", "cells are given only in JSON");
    }
    Telling telling = {
        rows_of(job), job->rendering, job_count(job, "limit", 1, INT64_MAX, USUAL_LIMIT),
        extent_of(job, "top", "lines"), .columns = extent_of(job, "left", "columns")};
    telling.box = window_choose_box(&telling.rows, telling.limit);
    write_heading(out, telling.rows.heading, telling.box);
    telling.whole = out->text.bytes.count;
    if (!context_try(context, write_rows, &telling)) {
        context_try_unlimited(context, break_off, &telling);
        context_rethrow(context);
    }
    output_byte(out, ']');
    json_truth_member(out, "has_more", telling.has_more);
    json_optional_member(out, "period", telling.period > 0, telling.period);
    report_grounds_json(out, telling.rows.grounds);
    output_add(out, "}\n");
}

const Question cells_question = {"cells", "query let. to outcomes limit top lines left columns",
                                 .tell = tell};
