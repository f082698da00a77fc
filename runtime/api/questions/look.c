/* grundy GAME: a first look. Each part gets a fixed allowance of work and is left out, or cut
 * short, if that does not suffice, so that the look is quick and the same on every machine. */
#include "runtime/analysis/period/sequence.h"
#include "runtime/base/integers.h"
#include "runtime/clients/cli/command.h"
#include "runtime/clients/cli/suggest.h"
#include "runtime/report/answers/kind.h"
#include "runtime/report/answers/solution.h"
#include "runtime/report/json.h"
#include "runtime/session/params.h"
#include "runtime/session/positions.h"

enum {
    PERIOD_WORK = 70000000, /* most of a second */
    GLANCE_WORK = 1000000,  /* for a period that is short enough to fold the first values */
    OTHER_WORK = 20000000,
    PART_MEMORY = 64 << 20,
    FIRST_HEAP_BOUND = 100000,
    HEAPS_SHOWN = 60,
    ROWS_SHOWN = 16,
    GRID_BOUND = 9,
    WIDEST_FOLD = 20,
};

typedef struct {
    App *app;
    const Kind *kind; /* the main one; may be NULL */
    Diagnostics findings;
    Rows rows;
    TableWriter writer;
    int64_t row_limit;
    const Value *fields; /* of the row being worked out */
    Cell cell;
    bool is_legal;
    const char *obstacle; /* why some rows are missing */
    const char *sample;   /* the last position shown, a won one if there is any, as typed */
    bool sample_is_won;
    PeriodSearch search;
    bool has_period, period_is_final, has_start;
    Solution start;
} Look;

/* Like context_attempt, with an allowance of memory too: a search that only ever goes deeper does
 * little work for each page that it fills. */
static Attempt attempt(App *app, int64_t work, Task task, void *data) {
    Attempt result = ATTEMPT_GAVE_UP;
    size_t limit = app->budget.memory_limit;
    bool is_capped = pool_available(app->pool) > PART_MEMORY;
    if (is_capped) {
        app->budget.memory_limit = atomic_load(&app->budget.memory_used) + PART_MEMORY;
    }
    bool is_over = context_try_attempt(&app->context, work, task, data, &result);
    app->budget.memory_limit = limit;
    if (!is_over && (!is_capped || app->context.error.code == GRUNDY_NO_MEMORY)) {
        context_rethrow(&app->context);
    }
    context_poll(&app->context); /* Ctrl-C and the time limit end the whole look */
    return result;
}

static void examine(void *data) {
    Look *look = data;
    App *app = look->app;
    for (size_t i = 0; i < app->table->kind_count; i++) {
        solver_examine(session_solver(app->session), app->pool, &app->table->kinds[i],
                       &look->findings);
    }
}

/* A false symmetry or formula is an error in the file, so it ends the look. */
static void show_findings(Look *look) {
    App *app = look->app;
    attempt(app, OTHER_WORK, examine, look);
    for (size_t i = 0; i < look->findings.count; i++) {
        const Diagnostic *finding = &look->findings.items[i];
        if (!finding->is_warning) {
            fail_at(&app->context, finding->span, finding->hint, "%s%s%s", finding->message,
                    finding->detail ? "\n" : "", finding->detail ? finding->detail : "");
        }
        app_show(app, finding);
    }
}

/* An error far out in the sequence is for `grundy period` to report. */
static void seek_period(Look *look, int64_t work) {
    App *app = look->app;
    if (look->kind == NULL || !kind_is_sequence(look->kind) || look->period_is_final) {
        return;
    }
    look->search = period_search_new(app, NULL);
    work = is_normal_play(app->table) ? work : smaller(work, OTHER_WORK);
    Attempt result = attempt(app, work, period_search_run, &look->search);
    if (result == ATTEMPT_GAVE_UP) {
        period_search_salvage(&look->search);
    }
    look->period_is_final = result != ATTEMPT_GAVE_UP;
    const PeriodReport *report = &look->search.answer.report;
    bool has_ended = result == ATTEMPT_DONE && report->status == PERIOD_NONE &&
                     report->computed < CONJECTURE_LEAST_COUNT; /* as a graph's vertices do */
    look->has_period = result != ATTEMPT_FAILED && report->computed > 0 && !has_ended;
}

static void solve_start(void *data) {
    Look *look = data;
    App *app = look->app;
    Value game;
    if (position_start(app, &game)) {
        look->start = solver_solve(session_solver(app->session), app->pool, game,
                                   (SolveRequest){.move_limit = 1});
        look->has_start = true;
    }
}

/* Returns false if the allowance ran out. */
static bool seek_start(Look *look) {
    Attempt result = attempt(look->app, OTHER_WORK, solve_start, look);
    if (result == ATTEMPT_FAILED) {
        context_rethrow(&look->app->context);
    }
    return result == ATTEMPT_DONE;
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
    Look *look = data;
    look->is_legal = rows_cell_at(&look->rows, look->fields, &look->cell);
}

static bool is_won(Cell cell) {
    if (cell.is_infinite) {
        return cell.value.list->length > 0 && list_item(cell.value.list, 0).integer == 0;
    }
    return cell.outcome != 0 ? cell.outcome == OUTCOME_N : cell.value.integer > 0;
}

static void keep_sample(Look *look) {
    if (look->sample_is_won && !is_won(look->cell)) {
        return;
    }
    look->sample = suggest_position(look->app, look->kind, look->fields);
    look->sample_is_won = is_won(look->cell);
}

/* Rules often expect more of a list than its `if` says, so a list that they fail on is skipped. */
static bool add_row(void *data, const Value *fields) {
    Look *look = data;
    Context *context = &look->app->context;
    look->fields = fields;
    if (!context_try(context, work_out_cell, look)) {
        if (context->error.kind != ERROR_INPUT || !has_lists(look->kind)) {
            context_rethrow(context);
        }
        look->obstacle = pool_printf(look->app->pool, "%s", context->error.message);
    } else if (look->is_legal) {
        table_add(&look->writer, fields, look->cell);
        keep_sample(look);
    }
    return look->writer.row_count < look->row_limit;
}

static void list_rows(void *data) {
    Look *look = data;
    listing_run(look->app->pool, look->kind, look->rows.bound, add_row, look);
}

/* Folds a sequence at a multiple of its period, so that the period can be seen. */
static int64_t choose_columns(const Look *look) {
    const PeriodReport *report = &look->search.answer.report;
    if (!look->has_period || report->status == PERIOD_NONE || report->period > WIDEST_FOLD) {
        return 10;
    }
    return (10 + report->period - 1) / report->period * report->period;
}

static bool has_table(const Look *look) {
    return look->kind != NULL && look->kind->field_count > 0 && listing_is_possible(look->kind);
}

static void write_first_values(Look *look) {
    App *app = look->app;
    int64_t columns = 0;
    look->rows = rows_new(app, NULL);
    look->row_limit = ROWS_SHOWN;
    if (kind_is_sequence(look->kind)) {
        columns = choose_columns(look);
        look->row_limit = (HEAPS_SHOWN + columns - 1) / columns * columns;
        look->rows.bound = look->kind->fields[0].is_signed ? HEAPS_SHOWN / 2 : FIRST_HEAP_BOUND;
    } else if (look->kind->field_count == 2 && look->kind->fields[0].type == FIELD_NUMBER &&
               look->kind->fields[1].type == FIELD_NUMBER) {
        look->rows.bound = GRID_BOUND;
        look->row_limit = INT64_MAX;
    } else if (!has_lists(look->kind)) {
        look->rows.bound = look->kind->field_count == 2 ? GRID_BOUND : 2;
    }
    look->writer =
        table_begin(app->pool, &app->out, look->rows.heading, app->options.format, columns);
    Attempt result = attempt(app, OTHER_WORK, list_rows, look);
    if (result == ATTEMPT_FAILED) {
        table_flush(&look->writer);
        context_rethrow(&app->context);
    }
    if (result == ATTEMPT_GAVE_UP) {
        look->obstacle = "the search is long, or some line of play never ends";
    }
}

typedef struct {
    const char *cells, *meaning;
} Legend;

static Legend legend_of(const Table *table) {
    if (table->is_scoring) {
        return (Legend){"margins", "each is the lead that the player to move can force"};
    }
    if (table->is_misere) {
        return (Legend){"outcomes", table->is_loopy ? "the player to move loses at P and draws at D"
                                                    : "the player to move loses at P"};
    }
    return (Legend){"values", table->is_loopy
                                  ? "the player to move loses at 0, and draws at an ∞ without 0"
                                  : "the player to move loses at 0"};
}

static void print_first_values(Look *look) {
    App *app = look->app;
    Legend legend = legend_of(app->table);
    OUTPUT_PRINTF(&app->out, "\nThe first %s of ", legend.cells);
    output_styled(&app->out, STYLE_BOLD, kind_signature(app->pool, look->kind, false));
    OUTPUT_PRINTF(&app->out, "; %s:\n\n", legend.meaning);
    write_first_values(look);
    table_flush(&look->writer);
    report_symmetry(&app->out, session_symmetries(app->session)->were_used);
    if (look->writer.row_count == 0) {
        output_add(&app->out, "  None to show: ");
        output_styled(&app->out, STYLE_PLAIN,
                      look->obstacle ? look->obstacle : "no small position is legal");
        output_add(&app->out, ".\n");
    }
}

static void print_next_steps(const Look *look) {
    App *app = look->app;
    output_add(&app->out, "\nTry next:\n");
    if (look->kind == NULL) {
        suggest(app, "eval", "'EXPRESSION'");
    } else {
        const char *position = app->table->start >= 0 ? ""
                               : look->sample         ? look->sample
                                                      : position_sample(app->pool, look->kind);
        suggest(app, "solve", position);
        suggest(app, "explain", position);
        suggest(app, "play", position);
    }
    if (has_table(look)) {
        suggest(app, "table", kind_is_sequence(look->kind) ? "--to 1000" : "");
    }
    if (look->has_period && look->search.answer.report.status != PERIOD_PROVED) {
        suggest(app, "period", "");
    }
    if (app->table->claim_count > 0) {
        suggest(app, "check", "");
    }
    if (look->kind != NULL) {
        suggest(app, "compile", "");
    }
}

static void print_text(Look *look) {
    App *app = look->app;
    const char *title = source_title(app->pool, app->source);
    params_describe(app);
    output_styled(&app->out, STYLE_PLAIN, title);
    output_add(&app->out, *title ? "\n" : "");
    if (has_table(look)) {
        print_first_values(look);
    } else if (look->kind == NULL) {
        output_add(&app->out, "\nIt declares no position, so there is nothing to play.\n");
    } else {
        output_add(&app->out, "\nA position is ");
        output_styled(&app->out, STYLE_BOLD, kind_signature(app->pool, look->kind, true));
        output_add(&app->out, ".\n");
    }
    output_flush(&app->out);
    seek_period(look, PERIOD_WORK);
    if (look->has_period) {
        output_byte(&app->out, '\n');
        report_period(&app->out, &look->search.answer);
    }
    if (!seek_start(look)) {
        output_add(&app->out, "\nThe start needs more than a first look.\n");
    } else if (look->has_start) {
        output_add(&app->out, "\nThe start: ");
        report_verdict(&app->out, app->store, &look->start);
        report_grounds(&app->out, look->start.grounds);
    }
    print_next_steps(look);
}

static void print_json(Look *look) {
    App *app = look->app;
    output_byte(&app->out, '{');
    params_describe_json(app);
    if (has_table(look)) {
        json_key(&app->out, "table");
        write_first_values(look);
        table_end(&look->writer, look->rows.grounds);
    }
    if (look->has_period) {
        json_key(&app->out, "period");
        report_period_json(&app->out, &look->search.answer);
    }
    if (seek_start(look) && look->has_start) {
        json_key(&app->out, "start");
        report_solution_json(&app->out, &app->arena, app->store, &look->start);
    }
    output_add(&app->out, "}\n");
}

static void run(App *app) {
    const Words *words = &app->options.arguments;
    if (words->count > 1) {
        const char *command = command_find(words->items[1]) ? words->items[1] : "solve";
        fail(&app->context,
             pool_printf(app->pool, "the command comes first, as in `grundy %s %s ...`", command,
                         words->items[0]),
             "`%s` is a game, and no command says what to do with `%s`", words->items[0],
             words->items[1]);
    }
    app_open(app, words->items[0]);
    Look look = {.app = app, .kind = app->table->main_kind};
    show_findings(&look);
    seek_period(&look, app_wants_json(app) ? PERIOD_WORK : GLANCE_WORK);
    (app_wants_json(app) ? print_json : print_text)(&look);
}

const Command look_command = {
    .name = "",
    .arguments = "GAME",
    .summary = "Take a first look at GAME: its first values, its period, what to try next.",
    .details = "Examples:\n"
               "  grundy kayles\n"
               "  grundy 0.07\n"
               "  grundy bash m=5\n",
    .least_arguments = 1,
    .run = run,
};
