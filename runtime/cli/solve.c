/* grundy solve */
#include <string.h>

#include "runtime/cli/command.h"
#include "runtime/cli/params.h"
#include "runtime/cli/positions.h"
#include "runtime/core/typed.h"
#include "runtime/report/solution.h"
#include "runtime/solve/formula.h"

enum { USUAL_MOVE_LIMIT = 10 };

typedef struct {
    App *app;
    Formulas *formulas;
    Sheet *sheet;
    Pool *pool; /* for this line alone */
} LineJob;

static SolveRequest make_request(const App *app, size_t usual_limit) {
    const Options *options = &app->options;
    size_t limit = options->outcomes ? 0 : usual_limit;
    return (SolveRequest){options->outcomes, options->all ? SIZE_MAX : limit};
}

static void print_json(App *app, const Solution *solution) {
    report_solution_json(&app->out, &app->arena, app->store, solution);
    output_byte(&app->out, '\n');
}

static void solve_line(void *data) {
    const LineJob *job = data;
    App *app = job->app;
    Value game = position_of_row(app, job->pool, &job->sheet->cells, &app->reading->line);
    SolveRequest request = make_request(app, app_wants_json(app) ? USUAL_MOVE_LIMIT : 1);
    Solution solution = formulas_solve(job->formulas, job->pool, game, request);
    if (app_wants_json(app)) {
        print_json(app, &solution);
    } else {
        report_solution_line(&app->out, app->store, &solution, request);
    }
}

static void forget_all(void *session) {
    session_forget(session);
}

/* What a line remembered before it met the memory limit would make every later line meet it too. */
static Formulas *start_afresh(App *app) {
    app_run_unlimited(app, forget_all, app->session);
    return formulas_new(app->pool, session_solver(app->session));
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
    bool is_limit = app->context.error.kind == ERROR_LIMIT;
    sheet_offer_skip(job->sheet);
    app_report_failure(app);
    output_add(&app->out, app_wants_json(app) ? "" : "error\n");
    job->formulas = is_limit ? start_afresh(app) : job->formulas;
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

/* Every position gets one line of output, even if only to say that it failed. A first line that
 * counts the others cannot be told from a position until they have all been answered. */
static void solve_input(App *app, Formulas *formulas) {
    Sheet sheet = params_open_file(app, app->pool, "-");
    sheet.reader->answers = &app->out;
    LineJob job = {.app = app, .formulas = formulas, .sheet = &sheet};
    KeptLine first = {0};
    while (sheet_next_line(&sheet)) {
        job.pool = pool_new(app->pool);
        size_t mark = arena_mark(&app->arena);
        app->context.progress = (Progress){"lines", sheet.rows - 1, 0};
        first = sheet.rows == 1 ? sheet_keep(&sheet, lines_span(sheet.reader)) : first;
        if (!context_try(&app->context, solve_line, &job)) {
            answer_failure(&job);
        }
        arena_release(&app->arena, mark);
        pool_free(job.pool);
        output_spill(&app->out);
    }
    if (!sheet.is_told && sheet.rows > 1 && may_count(app->pool, &first.line, sheet.rows - 1)) {
        sheet_warn_of_count(&sheet, &first);
    }
    app->reading = NULL;
}

static void run(App *app) {
    const Words *words = &app->options.arguments;
    if (app->options.outcomes && app->options.all) {
        fail(&app->context, "keep one of them", "--outcomes asks for no moves, and --all for all");
    }
    app_open(app, words->items[0]);
    Formulas *formulas = formulas_new(app->pool, session_solver(app->session));
    if (words->count == 2 && strcmp(words->items[1], "-") == 0) {
        solve_input(app, formulas);
        return;
    }
    Value game = position_of_words(app, app->pool, words->items + 1, words->count - 1);
    SolveRequest request = make_request(app, USUAL_MOVE_LIMIT);
    Solution solution = formulas_solve(formulas, app->pool, game, request);
    if (app_wants_json(app)) {
        print_json(app, &solution);
    } else {
        report_solution(&app->out, app->pool, app->store, &solution, request);
    }
}

const Command solve_command = {
    .name = "solve",
    .arguments = "GAME [POSITION...]",
    .summary = "Say who wins a position, its value, and the winning moves.",
    .details =
        "A position is an expression, or bare numbers that fill the fields of the game's first\n"
        "kind of position in turn. Several are added up. With none, the file's `start` is solved.\n"
        "With `-`, each line of standard input is a position, and gets a line in answer.\n"
        "\n"
        "Examples:\n"
        "  grundy solve nim 3 4 5\n"
        "  grundy solve wythoff 3 5\n"
        "  grundy solve bash 1e18 m=6\n"
        "  grundy solve kayles 'kayles(100) + nim(3)' --use nim\n"
        "  echo 1 2 3 | grundy solve nim - --outcomes\n",
    .options = OPTION_BIT(OPTION_OUTCOMES) | OPTION_BIT(OPTION_ALL),
    .least_arguments = 1,
    .run = run,
};
