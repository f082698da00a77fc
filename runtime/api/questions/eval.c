/* The values of an expression, in which games stay games. */
#include "runtime/api/questions/rows.h"
#include "runtime/base/wording.h"
#include "runtime/report/grounds.h"

static Rows rows_of(Job *job) {
    const Query *query = job_query(job);
    if (query == NULL) {
        fail(job->study.context,
             SENTENCE(job->study.context, "give a query, such as %s",
                      SAMPLE(job->study.context, "sg(nim(3))")),
             "there is nothing to evaluate");
    }
    Rows rows = rows_new(&job->study, (RowsRequest){query, .to = -1});
    rows.keeps_games = true;
    return rows;
}

static void write_line(Output *output, Store *store, Cell cell) {
    output_value(output, store, cell.value, PRINT_WHOLE);
    output_byte(output, '\n');
    output_spill(output);
}

static void remark_on_symmetry(const Rendering *rendering, Grounds grounds) {
    if (grounds.used_symmetry) {
        report_symmetry(rendering_remark(rendering), true);
    }
}

static void *ask(Job *job) {
    Rows rows = rows_of(job);
    HeldRows held = rows_hold(&rows);
    return pool_copy(job->study.pool, &held, 1, sizeof held);
}

static void render(const void *answer, const Rendering *rendering) {
    const HeldRows *held = answer;
    if (rendering->format == FORMAT_JSON) {
        render_rows(rendering, held, 0, ORDER_UNSAID);
        return;
    }
    Value *keys = POOL_ARRAY(rendering->pool, Value, held->heading.variable_count);
    for (size_t row = 0; row < held->count; row++) {
        HEED_LIMITS(pool_context(rendering->pool), row);
        write_line(rendering->out, held->heading.store, held_row(held, row, keys));
    }
    remark_on_symmetry(rendering, held->grounds);
}

static bool tell_line(void *data, const Value *keys __attribute__((unused)), Cell cell) {
    Job *job = data;
    write_line(job->rendering->out, job->study.store, cell);
    return true;
}

static void tell(Job *job) {
    Rows rows = rows_of(job);
    if (job->rendering->format == FORMAT_JSON) {
        tell_rows(job->rendering, &rows, 0);
        output_byte(job->rendering->out, '\n');
    } else {
        rows_run(&rows, tell_line, job);
        remark_on_symmetry(job->rendering, rows.grounds);
    }
}

const Question eval_question = {
    .name = "eval",
    .options = "query let.",
    .ask = ask,
    .render = render,
    .tell = tell,
    .column = column_of_rows,
};
