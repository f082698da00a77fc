#include "runtime/clients/cli/terminal/console.h"

#include <poll.h>
#include <unistd.h>

#include "runtime/clients/cli/invoke.h"
#include "runtime/clients/cli/terminal/console_editor.h"

typedef struct {
    App *app;
    Editor *editor;     /* on a terminal */
    LineReader *reader; /* otherwise */
    Source line;
    bool has_line;
} Console;

static void read_line(void *data) {
    Console *console = data;
    App *app = console->app;
    if (app->is_attended) {
        console->editor = console->editor ? console->editor : editor_open(app);
        console->has_line = editor_read(console->editor, &console->line);
        return;
    }
    console->reader = console->reader ? console->reader : lines_open(app->root, "-");
    console->has_line = lines_next(console->reader);
    console->line = console->reader->line;
    app->line_number = console->reader->number - 1; /* the reader passes over blank lines */
}

/* Waiting is not work: no limit applies to it, and no progress is shown. */
static bool try_to_read(Console *console) {
    Budget *budget = &console->app->budget;
    size_t memory_limit = budget->memory_limit;
    double time_limit = budget->time_limit;
    void (*show_progress)(void *, const Progress *) = budget->show_progress;
    budget->memory_limit = 0;
    budget->time_limit = 0;
    budget->show_progress = NULL;
    bool is_read = context_try(&console->app->context, read_line, console);
    budget->memory_limit = memory_limit;
    budget->time_limit = time_limit;
    budget->show_progress = show_progress;
    return is_read;
}

static bool is_more_at_hand(const Console *console) {
    const LineReader *reader = console->reader;
    if (reader != NULL && reader->start + reader->after_return < reader->buffer.count) {
        return true;
    }
    return poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, 0) > 0;
}

/* Ctrl-C is spent on the work that it stopped. Returns false if it was SIGTERM. */
static bool may_go_on(App *app) {
    atomic_store(&app->budget.interrupted, 0);
    return invoke_is_listening(app) && !terminal_is_terminated();
}

/* Returns false if the input could not be read. */
static bool converse(Console *console) {
    App *app = console->app;
    while (may_go_on(app)) {
        invoke_tell(app, is_more_at_hand(console) ? NULL : app->dialogue.pause);
        if (!may_go_on(app)) {
            break;
        }
        if (!try_to_read(console)) {
            return false;
        }
        if (console->has_line) {
            invoke_hear(app, &console->line);
        } else if (atomic_exchange(&app->budget.interrupted, 0) || terminal_is_terminated()) {
            invoke_tell(app, app->dialogue.cancel);
        } else {
            bool is_nested = app->dialogue.is_nested;
            invoke_tell(app, app->dialogue.finish);
            if (!is_nested) {
                break;
            }
        }
    }
    return true;
}

void console_converse(App *app) {
    Console console = {.app = app};
    app->is_attended = isatty(STDIN_FILENO) && (isatty(STDOUT_FILENO) || isatty(STDERR_FILENO));
    if (!converse(&console)) {
        app_report_failure(app);
    }
    app_set_status(app, terminal_is_terminated() ? STATUS_INTERRUPTED : STATUS_ANSWERED);
    editor_close(console.editor);
}
