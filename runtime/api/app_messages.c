/* Warnings and failures: where each is placed, how it is shown, and the status that it leaves. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "runtime/api/app.h"
#include "runtime/report/diagnostic.h"
#include "runtime/report/grounds.h"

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

void app_remark_on_symmetry(App *app) {
    if (!app_wants_json(app) && session_symmetries(app->session)->were_used) {
        output_flush(&app->out);
        report_symmetry(&app->err, true);
        output_flush(&app->err);
    }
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
    bool was_stopping = app->terminal.is_stopping;
    app->terminal.is_stopping |= budget_says_stop(budget);
    int was_interrupted = atomic_exchange(&budget->interrupted, 0);
    Error error = app->context.error;
    budget->memory_limit = 0;
    budget->time_limit = 0;
    bool is_done = context_try(&app->context, task, data);
    app->context.error = error;
    app->terminal.is_stopping = was_stopping;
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
