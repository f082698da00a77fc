/* A line of answer for each line of a file of positions. */
#include <string.h>

#include "runtime/api/questions/solve.h"
#include "runtime/api/questions/solve_memory.h"
#include "runtime/report/answers/solution.h"
#include "runtime/report/grounds.h"
#include "runtime/session/graphs.h"
#include "runtime/session/params.h"
#include "runtime/session/positions.h"
#include "runtime/text/ascii_fold.h"

typedef struct {
    Job *job;
    Study *study;
    Output *out;
    bool is_json;
    SolveRequest request;
    /* They outlast a solver. Fresh ones would go on searches that fill the memory, and so bring the
     * next clearing. */
    FormulaFunds funds;
    Spending spending;
    Sheet *sheet;
    GraphLines graphs;
    Pool *pool; /* for this line alone */
} Lines;

static void solve_line(void *data) {
    Lines *lines = data;
    Study *study = lines->study;
    const Source *line = &study->reading->line;
    Value game;
    if (graphs_set_from_line(study, lines->pool, &lines->graphs, line)) {
        position_start(study, &game);
    } else {
        game = position_of_row(study, lines->pool, &lines->sheet->cells, line);
    }
    Formulas *formulas = job_formulas(lines->job); /* a new param brings a new solver */
    *formulas_funds(formulas) = lines->funds;
    Solution solution = formulas_solve(formulas, lines->pool, game, lines->request);
    lines->funds = *formulas_funds(formulas);
    if (lines->is_json) {
        Gallery *gallery = gallery_new(lines->pool, study->store);
        gallery_add_solution(gallery, study, &solution);
        report_solution_json(lines->out, &study->arena, gallery, &solution);
        output_byte(lines->out, '\n');
    } else {
        report_solution_line(lines->out, study->store, &solution, lines->request);
    }
}

static void forget_all(void *data) {
    Lines *lines = data;
    Study *study = lines->study;
    session_forget_positions(study->session);
    lines->spending = (Spending){0};
}

static void start_afresh(Lines *lines) {
    if (!context_try_unlimited(lines->study->context, forget_all, lines)) {
        fail_with(lines->study->context, GRUNDY_NO_MEMORY, "close other programs",
                  "the system has no more memory to give");
    }
}

/* A line that meets a limit beside what earlier lines have left is tried again by itself. */
static bool try_line(Lines *lines) {
    Study *study = lines->study;
    size_t written = lines->out->text.bytes.count;
    if (context_try(study->context, solve_line, lines)) {
        return true;
    }
    if (study->context->error.kind != ERROR_LIMIT || lines->spending.lines == 0) {
        return false;
    }
    context_poll(study->context);
    if (lines->out->text.bytes.count > written) {
        lines->out->text.bytes.count = written; /* half an answer */
    }
    start_afresh(lines);
    return context_try(study->context, solve_line, lines);
}

/* Words that failed as a position are a heading, unless they have the marks of an expression, or
 * whoever sent them is waiting for an answer. */
static bool was_heading(const Lines *lines) {
    const LineReader *reader = lines->sheet->reader;
    ErrorKind kind = lines->study->context->error.kind;
    if ((kind != ERROR_REPORTED && kind != ERROR_INPUT) || !sheet_is_heading(lines->sheet)) {
        return false;
    }
    const char *text = fold_text(lines->pool, reader->line.text, reader->line.length);
    const char *bracket = strchr(text, '(');
    bool is_call = bracket != NULL && bracket > text && bracket[-1] != ' ';
    return !is_call && strpbrk(text, "[+*") == NULL &&
           lines->study->context->error.detail[0] == '\0' && lines_has_more(reader);
}

static void answer_failure(Lines *lines) {
    Study *study = lines->study;
    context_poll(study->context); /* Ctrl-C and the time limit end the whole run */
    if (was_heading(lines)) {
        study->pending->count = 0;
        sheet_pass_heading(lines->sheet);
        return;
    }
    sheet_offer_skip(lines->sheet);
    job_report_failure(lines->job);
    output_add(lines->out, lines->is_json ? "" : "error\n");
}

/* What a line remembered before it met the memory limit would make every later line meet it too. */
static void answer_line(Lines *lines) {
    Study *study = lines->study;
    Cost start = cost_now(study->context);
    size_t mark = arena_mark(&study->arena);
    lines->pool = pool_new(study->pool);
    session_keep_queries_in(study->session, lines->pool);
    bool has_met_limit = false;
    if (!try_line(lines)) {
        has_met_limit = study->context->error.kind == ERROR_LIMIT;
        answer_failure(lines);
    }
    session_keep_queries_in(study->session, study->pool);
    *study->pending = (Diagnostics){0};
    arena_release(&study->arena, mark);
    pool_free(lines->pool);
    spending_add(&lines->spending, study->context, start);
    if (has_met_limit || spending_calls_for_clearing(&lines->spending, study->pool)) {
        start_afresh(lines);
    }
}

/* A judge may give each case a count of its own too, on a line before it. */
static bool may_count(Pool *pool, const Source *line, int64_t lines) {
    const char *text = fold_text(pool, line->text, line->length);
    text += strspn(text, " \t\"");
    size_t length = strspn(text, "0123456789");
    char next = text[length + strspn(text + length, " \t\",;")];
    int64_t count = 0;
    return (next == '\0' || next == '#') && number_parse(text, length, &count) == NUMBER_OK &&
           (count == lines || (lines % 2 == 0 && count == lines / 2));
}

/* A first line that counts the others looks like a position until they have all been answered. */
static void tell(Job *job) {
    Study *study = &job->study;
    bool is_json = job->rendering->format == FORMAT_JSON;
    SolveRequest request = job_solve_request(job, is_json ? USUAL_MOVE_LIMIT : 1);
    const char *path = job_text(job, "file");
    study_take_copy(study); /* positions are forgotten, and a result may hold some of the game's */
    Sheet sheet = params_open_file(study, study->pool, path != NULL ? path : "-");
    sheet.reader->before_waiting = output_flush_task;
    sheet.reader->waiting_data = job->rendering->out;
    Lines lines = {job,
                   study,
                   job->rendering->out,
                   is_json,
                   request,
                   *formulas_funds(job_formulas(job)),
                   .sheet = &sheet};
    KeptLine first = {0};
    while (sheet_next_line(&sheet)) {
        study->context->progress = (Progress){"lines", sheet.rows - 1, 0};
        first = sheet.rows == 1 ? sheet_keep(&sheet, lines_span(sheet.reader)) : first;
        answer_line(&lines);
        output_spill(lines.out);
    }
    if (!sheet.is_told && sheet.rows > 1 && may_count(study->pool, &first.line, sheet.rows - 1)) {
        sheet_warn_of_count(&sheet, &first);
    }
    study->reading = NULL;
    if (request.outcome_only && !is_json) {
        report_symmetry(rendering_remark(job->rendering), study_used_symmetry(study));
    }
}

const Question solve_lines_question = {"solve_lines", "file outcomes all", .tell = tell};
