#include "runtime/cli/app.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/cli/params.h"
#include "runtime/report/diagnostic.h"

static bool wants_portable(void) {
    const char *setting = getenv("GRUNDY_PORTABLE");
    return setting != NULL && *setting != '\0' && strcmp(setting, "0") != 0;
}

static bool is_held(const Library *library, const Source *source) {
    return library->held != NULL && source == &library->held->source;
}

Session *app_compile(App *app, Pool *pool, Library *library, const char *game) {
    const Options *options = &app->options;
    const Source *source = library_game(library, game);
    const Source **used = POOL_ARRAY(pool, const Source *, options->uses.count);
    for (size_t i = 0; i < options->uses.count; i++) {
        used[i] = library_game(library, options->uses.items[i]);
    }
    LoadRequest load = {.main = source,
                        .pieces = is_held(library, source) ? &library->held->pieces : NULL,
                        .used = used,
                        .used_count = options->uses.count,
                        .misere = options->misere,
                        .finder = library_finder(library),
                        .diagnostics = &app->diagnostics};
    return session_open(pool, (SessionOptions){.load = load,
                                               .plain = options->plain,
                                               .portable = wants_portable(),
                                               .threads = options->threads});
}

void app_open_in(App *app, Pool *pool, const char *game) {
    app->game = game;
    app->source = library_game(&app->library, game);
    if (app->ready != NULL && is_held(&app->library, app->source)) {
        app->session = app->ready;
        session_keep_queries_in(app->session, pool);
    } else {
        app->session = app_compile(app, pool, &app->library, game);
    }
    app->table = session_table(app->session);
    app->store = session_store(app->session);
    params_apply(app, pool);
    app_show_pending(app);
}

void app_open(App *app, const char *game) {
    app_open_in(app, app->pool, game);
}

void app_close(App *app, Pool *pool) {
    pool_free(pool);
    app->diagnostics = (Diagnostics){0};
    app->session = NULL;
}

const Kind *app_main_kind(App *app) {
    if (app->table->main_kind == NULL) {
        fail(&app->context, "add a line such as `position heap(n)`, or ask about an expression",
             "%s declares no position", app->source->name);
    }
    return app->table->main_kind;
}

const Query *app_query(App *app) {
    const Words *words = &app->options.arguments;
    if (words->count > 2) {
        fail(&app->context, "put the whole query in single quotes, as in 'nim(n) for n in 0..9'",
             "a query is one argument, but `%s` follows `%s`", words->items[2], words->items[1]);
    }
    if (words->count < 2) {
        return NULL;
    }
    bool is_the_line = app->reading != NULL && app->reading->line.text == words->items[1];
    const char *name = is_the_line ? app->reading->line.name : "<query>";
    const Query *query = session_compile(app->session, name, words->items[1]);
    app_show_pending(app);
    return query;
}

void app_set_status(App *app, Status status) {
    app->status = status > app->status ? status : app->status;
}

static bool is_on_input(const App *app, Span span) {
    const HeldGame *held = app->library.held;
    return app->reading != NULL && span.source != NULL &&
           (held == NULL || span.source != &held->typed) &&
           strcmp(span.source->name, app->reading->line.name) == 0;
}

static int64_t lines_before(const App *app, Span span) {
    return is_on_input(app, span) ? app->reading->number - 1 : 0;
}

void app_show(App *app, const Diagnostic *diagnostic) {
    if (diagnostic->is_warning && app->options.quiet) {
        return;
    }
    if (!app_wants_json(app)) {
        output_flush(&app->out); /* keeps the two streams in order on one screen */
    }
    if (app->observe != NULL) {
        app->observe(app->observer, diagnostic);
    }
    report_diagnostic(&app->err, diagnostic, lines_before(app, diagnostic->span));
    output_flush(&app->err);
}

void app_show_pending(App *app) {
    size_t count = app->diagnostics.count;
    app->diagnostics.count = 0;
    for (size_t i = 0; i < count; i++) {
        app_show(app, &app->diagnostics.items[i]);
    }
}

bool app_run_unlimited(App *app, Task task, void *data) {
    Budget *budget = &app->budget;
    size_t memory_limit = budget->memory_limit;
    double time_limit = budget->time_limit;
    int was_interrupted = atomic_exchange(&budget->interrupted, 0);
    Error error = app->context.error;
    budget->memory_limit = 0;
    budget->time_limit = 0;
    bool is_done = context_try(&app->context, task, data);
    app->context.error = error;
    budget->memory_limit = memory_limit;
    budget->time_limit = time_limit;
    atomic_fetch_or(&budget->interrupted, was_interrupted);
    return is_done;
}

void app_report_no_memory(App *app) {
    static const char message[] = "grundy: error: the system has no more memory to give\n";
    app->err.text.bytes.count = 0;
    app->err.sink(app->err.sink_data, message, sizeof message - 1);
    app_set_status(app, STATUS_LIMIT);
}

/* Ties an error to the line of input that led to it. */
static void place_on_input(App *app, Error *error) {
    const LineReader *reader = app->reading;
    if (reader == NULL || reader->line.text == NULL || is_on_input(app, error->span)) {
        return;
    }
    if (error->span.source == NULL) {
        error->span = lines_span(reader);
        return;
    }
    size_t used = strlen(error->detail);
    snprintf(error->detail + used, sizeof error->detail - used, "%sasked on line %" PRId64 " of %s",
             used > 0 ? "\n" : "", reader->number, reader->line.name);
}

static void show_failure(void *data) {
    App *app = data;
    Error error = app->context.error;
    if (error.kind != ERROR_INTERRUPTED) {
        place_on_input(app, &error);
    }
    Diagnostic failure = diagnostic_of_error(&error);
    bool is_listed = false;
    for (size_t i = 0; i < app->diagnostics.count && error.kind == ERROR_REPORTED; i++) {
        if (!is_listed && !app->diagnostics.items[i].is_warning) {
            if (app->library.held != NULL) {
                app->diagnostics.items[i].detail = failure.detail; /* the line that asked */
            }
            failure = app->diagnostics.items[i];
            is_listed = true;
        }
    }
    if (app_wants_json(app)) {
        report_failure_json(&app->out, &failure, lines_before(app, failure.span));
    }
    app_show_pending(app);
    if (!is_listed) {
        app_show(app, &failure);
    }
}

void app_report_failure(App *app) {
    ErrorKind kind = app->context.error.kind;
    app_set_status(app, kind == ERROR_INTERRUPTED ? STATUS_INTERRUPTED
                        : kind == ERROR_LIMIT     ? STATUS_LIMIT
                                                  : STATUS_BAD_INPUT);
    if (!app_run_unlimited(app, show_failure, app) && !app->terminal.is_broken) {
        app_report_no_memory(app);
    }
}
