#include "runtime/api/questions/rows.h"

#include "runtime/analysis/checkpoint/checkpoint.h"
#include "runtime/base/wording.h"
#include "runtime/report/json.h"
#include "runtime/report/table/table.h"
#include "runtime/session/positions.h"

const Query *job_position_as_query(Job *job) {
    Study *study = &job->study;
    Filling filling = {study, study->pool, .name = "<query>"};
    position_give_typed(&filling, job_text(job, "query"));
    Value game = position_sum(&filling);
    return study_compile(study, value_string(study->pool, study->store, game, PRINT_WHOLE));
}

typedef struct {
    Job *job;
    const Query *query;
} Reading;

static void read_query(void *data) {
    Reading *reading = data;
    reading->query = job_query(reading->job);
}

/* What is no expression may still be a position. */
static const Query *query_or_position(Job *job) {
    Study *study = &job->study;
    Reading reading = {.job = job};
    size_t untold = study->pending->count;
    if (context_try(study->context, read_query, &reading)) {
        return reading.query;
    }
    if (study->context->error.kind != ERROR_REPORTED || job_text(job, "query") == NULL ||
        !position_is_bare(study, job_text(job, "query"))) {
        context_rethrow(study->context);
    }
    study->pending->count = untold;
    return job_position_as_query(job);
}

RowsRequest job_rows_request(Job *job) {
    bool is_saved = job_text(job, "checkpoint") != NULL;
    if (is_saved) {
        study_take_copy(&job->study);
    }
    const Query *query = query_or_position(job);
    return (RowsRequest){query, job_bound(job), job_truth(job, "outcomes"), is_saved};
}

Rows job_table_rows(Job *job) {
    Context *context = job->study.context;
    if (job_bound(job) >= 0 && job_text(job, "query") != NULL) {
        rows_refuse_bound(context);
    }
    return rows_new(&job->study, job_rows_request(job));
}

/* An error would cost the caller of grundy_ask its result, and so all the work. */
void job_run_rows(Job *job, Rows *rows, Task task, void *data) {
    checkpoint_run(rows, job_text(job, "checkpoint"), job->rendering != NULL, task, data);
}

TermOrder job_term_order(Job *job, const Rows *rows) {
    static const char *const orders[] = {"rows", "antidiagonals", NULL};
    Context *context = job->study.context;
    if (options_next(job->options, "order", NULL) == NULL) {
        return ORDER_UNSAID;
    }
    int choice = options_choice(&job->study, job->options, "order", orders);
    if (rows->heading.variable_count != 2) {
        fail(context, "leave it out, or give a query with two variables",
             "%s makes a sequence of a table of two variables, and this has %zu",
             WORDING(context, "order", NULL), rows->heading.variable_count);
    }
    return choice == 0 ? ORDER_ROWS : ORDER_ANTIDIAGONALS;
}

typedef struct {
    const Rendering *rendering;
    Rows *rows;
    TableWriter writer;
} Telling;

static void own_up(const Rendering *rendering, TableWriter *writer, Grounds grounds) {
    if (!table_own_up(writer, grounds)) {
        report_grounds(rendering_remark(rendering), grounds);
    }
}

static void end_table(const Rendering *rendering, TableWriter *writer, Grounds grounds) {
    table_end(writer, grounds);
    if (rendering->format != FORMAT_TEXT && rendering->format != FORMAT_JSON) {
        own_up(rendering, writer, grounds);
    }
}

static bool write_row(void *data, const Value *keys, Cell cell) {
    table_add(data, keys, cell);
    return true;
}

static void write_rows(void *data) {
    Telling *telling = data;
    rows_run(telling->rows, write_row, &telling->writer);
}

static void break_off(void *data) {
    Telling *telling = data;
    table_flush(&telling->writer);
    own_up(telling->rendering, &telling->writer, telling->rows->grounds);
}

void tell_rows(const Rendering *rendering, Rows *rows, int64_t columns) {
    Context *context = rows->study->context;
    Telling telling = {
        rendering, rows,
        table_begin(rendering->pool, rendering->out, rows->heading, rendering->format, columns)};
    if (!context_try(context, write_rows, &telling)) {
        context_try_unlimited(context, break_off, &telling);
        context_rethrow(context);
    }
    end_table(rendering, &telling.writer, rows->grounds);
}

void render_rows(const Rendering *rendering, const HeldRows *held, int64_t columns,
                 TermOrder order) {
    TableWriter writer;
    if (rendering->format == FORMAT_BFILE && held->heading.variable_count == 2) {
        writer = table_of_terms(rendering->pool, rendering->out, held, order);
    } else {
        writer =
            table_begin(rendering->pool, rendering->out, held->heading, rendering->format, columns);
        table_add_held(&writer, held);
    }
    end_table(rendering, &writer, held->grounds);
}

const int64_t *column_of_rows(const void *answer, size_t index, size_t *count) {
    const HeldRows *held = answer;
    const int64_t *numbers = held_numbers(held, index);
    *count = numbers != NULL ? held->count : 0;
    return numbers;
}

void render_stopped_at(const Rendering *rendering, int64_t stopped_at) {
    if (stopped_at < 0) {
        return;
    }
    Output *out = rendering->out;
    if (rendering->format == FORMAT_JSON) {
        out->text.bytes.count--; /* the closing brace */
        json_integer_member(out, "stopped_at", stopped_at);
        output_byte(out, '}');
        return;
    }
    Context *context = pool_context(rendering->pool);
    const char *bound = pool_printf(rendering->pool, "%lld", (long long)stopped_at);
    OUTPUT_PRINTF(rendering->format == FORMAT_TEXT ? out : rendering_remark(rendering),
                  "Stopped at %s. To go further, give %s.\n", WORDING(context, "to", bound),
                  WORDING(context, "to", "N"));
}
