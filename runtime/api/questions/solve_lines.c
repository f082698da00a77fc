/* grundy solve GAME - */
#include <string.h>

#include "runtime/api/questions/solve.h"
#include "runtime/api/questions/solve_memory.h"
#include "runtime/session/params.h"
#include "runtime/session/positions.h"
#include "runtime/text/ascii_fold.h"

typedef struct {
    App *app;
    Formulas *formulas;
    Pool *formulas_pool;
    Spending spending;
    Sheet *sheet;
    Pool *pool; /* for this line alone */
} LineJob;

static void solve_line(void *data) {
    const LineJob *job = data;
    App *app = job->app;
    Value game = position_of_row(app, job->pool, &job->sheet->cells, &app->reading->line);
    solve_and_print(app, job->formulas, job->pool, game, true);
}

static void forget_all(void *data) {
    LineJob *job = data;
    App *app = job->app;
    session_forget_positions(app->session);
    pool_free(job->formulas_pool);
    job->formulas_pool = NULL;
    job->formulas_pool = pool_new(app->pool);
    job->formulas = formulas_new(job->formulas_pool, session_solver(app->session));
    job->spending = (Spending){0};
}

static void start_afresh(LineJob *job) {
    if (!app_run_unlimited(job->app, forget_all, job)) {
        fail_limit(&job->app->context, "close other programs",
                   "the system has no more memory to give");
    }
}

/* A line that meets a limit beside what earlier lines have left is tried again by itself. */
static bool try_line(LineJob *job) {
    App *app = job->app;
    size_t written = app->out.text.bytes.count;
    if (context_try(&app->context, solve_line, job)) {
        return true;
    }
    if (app->context.error.kind != ERROR_LIMIT || job->spending.lines == 0) {
        return false;
    }
    context_poll(&app->context);
    if (app->out.text.bytes.count > written) {
        app->out.text.bytes.count = written; /* half an answer */
    }
    start_afresh(job);
    return context_try(&app->context, solve_line, job);
}

/* Words that failed as a position are a heading, unless they have the marks of an expression, or
 * whoever sent them is waiting for an answer. */
static bool was_heading(const LineJob *job) {
    const LineReader *reader = job->sheet->reader;
    ErrorKind kind = job->app->context.error.kind;
    if ((kind != ERROR_REPORTED && kind != ERROR_INPUT) || !sheet_is_heading(job->sheet)) {
        return false;
    }
    const char *text = typed_fold(job->pool, reader->line.text, reader->line.length);
    const char *bracket = strchr(text, '(');
    bool is_call = bracket != NULL && bracket > text && bracket[-1] != ' ';
    return !is_call && strpbrk(text, "[+*") == NULL && job->app->context.error.detail[0] == '\0' &&
           lines_has_more(reader);
}

static void answer_failure(LineJob *job) {
    App *app = job->app;
    context_poll(&app->context); /* Ctrl-C and the time limit end the whole run */
    if (was_heading(job)) {
        app->diagnostics.count = 0;
        sheet_pass_heading(job->sheet);
        return;
    }
    sheet_offer_skip(job->sheet);
    app_report_failure(app);
    output_add(&app->out, app_wants_json(app) ? "" : "error\n");
}

/* What a line remembered before it met the memory limit would make every later line meet it too. */
static void answer_line(LineJob *job) {
    App *app = job->app;
    Cost start = cost_now(&app->context);
    size_t mark = arena_mark(&app->arena);
    job->pool = pool_new(app->pool);
    session_keep_queries_in(app->session, job->pool);
    bool has_met_limit = false;
    if (!try_line(job)) {
        has_met_limit = app->context.error.kind == ERROR_LIMIT;
        answer_failure(job);
    }
    session_keep_queries_in(app->session, app->pool);
    app->diagnostics = (Diagnostics){0};
    arena_release(&app->arena, mark);
    pool_free(job->pool);
    spending_add(&job->spending, &app->context, start);
    if (has_met_limit || spending_calls_for_clearing(&job->spending, app->pool)) {
        start_afresh(job);
    }
}

/* A judge may give each case a count of its own too, on a line before it. */
static bool may_count(Pool *pool, const Source *line, int64_t lines) {
    const char *text = typed_fold(pool, line->text, line->length);
    text += strspn(text, " \t\"");
    size_t length = strspn(text, "0123456789");
    char next = text[length + strspn(text + length, " \t\",;")];
    int64_t count = 0;
    return (next == '\0' || next == '#') && number_parse(text, length, &count) == NUMBER_OK &&
           (count == lines || (lines % 2 == 0 && count == lines / 2));
}

/* A first line that counts the others looks like a position until they have all been answered. */
void solve_input(App *app, Formulas *formulas) {
    Sheet sheet = params_open_file(app, app->pool, "-");
    sheet.reader->answers = &app->out;
    LineJob job = {.app = app, .formulas = formulas, .sheet = &sheet};
    KeptLine first = {0};
    while (sheet_next_line(&sheet)) {
        app->context.progress = (Progress){"lines", sheet.rows - 1, 0};
        first = sheet.rows == 1 ? sheet_keep(&sheet, lines_span(sheet.reader)) : first;
        answer_line(&job);
        output_spill(&app->out);
    }
    if (!sheet.is_told && sheet.rows > 1 && may_count(app->pool, &first.line, sheet.rows - 1)) {
        sheet_warn_of_count(&sheet, &first);
    }
    app->reading = NULL;
    if (app->options.outcomes) {
        app_remark_on_symmetry(app);
    }
}
