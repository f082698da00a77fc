/* Values as a sequence, a grid or rows. */
#include "runtime/analysis/period/brief_period.h"
#include "runtime/api/questions/rows.h"

enum { BRIEF_WORK = 3000000, LONGEST_FOLD = 24, USUAL_FOLD = 10, MOST_COLUMNS = 1000000 };

typedef struct {
    HeldRows held; /* unless they were written as they came */
    TermOrder order;
    int64_t columns;
    PeriodReport fold; /* the period that chose the columns, if one did */
    int64_t stopped_at;
} TableAnswer;

typedef struct {
    const Rendering *rendering;
    Rows rows;
    TableAnswer *answer;
} TableWork;

static bool is_laid_out(Format format) {
    return format == FORMAT_TEXT || format == FORMAT_LATEX;
}

/* Folds a sequence at a multiple of its period, so that each column comes to repeat. */
static void choose_fold(const Rows *rows, TableAnswer *answer) {
    if (answer->columns > 0) {
        return;
    }
    PeriodReport report = brief_period(rows, BRIEF_WORK);
    int64_t period = report.status == PERIOD_NONE ? 1 : report.period;
    bool is_short = rows->query == NULL && rows->bound < period;
    if (period <= LONGEST_FOLD && USUAL_FOLD % period != 0 && !is_short) {
        answer->columns = (USUAL_FOLD + period - 1) / period * period;
        answer->fold = report;
    }
}

static void render_notes(const TableAnswer *answer, const Rendering *rendering) {
    if (is_laid_out(rendering->format) && answer->fold.status != PERIOD_NONE) {
        OUTPUT_PRINTF(rendering->out, "%sFolded to fit the %s period %lld.\n",
                      rendering->format == FORMAT_LATEX ? "% " : "",
                      answer->fold.status == PERIOD_PROVED ? "proved" : "conjectured",
                      (long long)answer->fold.period);
    }
    render_stopped_at(rendering, answer->stopped_at);
}

static void render(const void *data, const Rendering *rendering) {
    const TableAnswer *answer = data;
    render_rows(rendering, &answer->held, answer->columns, answer->order);
    render_notes(answer, rendering);
}

/* The fold comes last, so that the rows do not rest on a period that only it has proved. */
static void hold(void *data) {
    TableWork *work = data;
    rows_bound_by_effort(&work->rows);
    work->answer->stopped_at = rows_stopped_at(&work->rows);
    work->answer->held = rows_hold(&work->rows);
    choose_fold(&work->rows, work->answer);
}

static void stream(void *data) {
    TableWork *work = data;
    const Rendering *rendering = work->rendering;
    rows_bound_by_effort(&work->rows);
    work->answer->stopped_at = rows_stopped_at(&work->rows);
    if (is_laid_out(rendering->format)) {
        choose_fold(&work->rows, work->answer);
    }
    tell_rows(rendering, &work->rows, work->answer->columns);
    render_notes(work->answer, rendering);
    output_add(rendering->out, rendering->format == FORMAT_JSON ? "\n" : "");
}

static TableWork begin(Job *job) {
    Context *context = job->study.context;
    TableWork work = {job->rendering, job_table_rows(job), POOL_NEW(job->study.pool, TableAnswer)};
    work.answer->order = job_term_order(job, &work.rows);
    work.answer->columns = job_count(job, "columns", 1, MOST_COLUMNS, 0);
    if (work.answer->columns > 0 && work.rows.heading.variable_count != 1) {
        fail(context, "leave it out, or give a query with one `for`",
             "%s folds a sequence, and this table has %zu variables",
             WORDING(context, "columns", NULL), work.rows.heading.variable_count);
    }
    return work;
}

static void *ask(Job *job) {
    TableWork work = begin(job);
    job_run_rows(job, &work.rows, hold, &work);
    return work.answer;
}

static void tell(Job *job) {
    Study *study = &job->study;
    TableWork work = begin(job);
    bool is_bfile = job->rendering->format == FORMAT_BFILE;
    if (work.answer->order != ORDER_UNSAID && !is_bfile) {
        fail(study->context,
             pool_printf(study->pool, "leave it out, or add %s",
                         WORDING(study->context, "format", "bfile")),
             "%s is for a b-file", WORDING(study->context, "order", NULL));
    }
    /* The order of a b-file's terms depends on the shape of the whole. */
    bool must_hold = is_bfile && work.rows.heading.variable_count == 2;
    job_run_rows(job, &work.rows, must_hold ? hold : stream, &work);
    if (must_hold) {
        render(work.answer, job->rendering);
    }
}

const Question table_question = {
    .name = "table",
    .options = "query let. to outcomes columns checkpoint order",
    .formats = FORMAT_BIT(FORMAT_CSV) | FORMAT_BIT(FORMAT_BFILE) | FORMAT_BIT(FORMAT_LATEX),
    .ask = ask,
    .render = render,
    .tell = tell,
    .column = column_of_rows,
};
