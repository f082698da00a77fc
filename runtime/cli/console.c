#include "runtime/cli/console.h"

#include "runtime/cli/invoke.h"

static void converse(void *data) {
    App *app = data;
    LineReader *reader = lines_open(app->pool, "-");
    while (invoke_is_listening(app) && lines_next(reader)) {
        invoke_hear(app, &reader->line);
    }
}

void console_converse(App *app) {
    if (!context_try(&app->context, converse, app)) {
        app_report_failure(app);
    }
}
