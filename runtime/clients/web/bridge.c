#include "runtime/clients/web/bridge.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/clients/cli/invoke.h"
#include "runtime/clients/web/outline.h"
#include "runtime/clients/web/problem.h"

/* A page cannot show more, and a table that never ends must not fill the memory. */
enum { LONGEST_OUTPUT = 1 << 20, MOST_PROBLEMS = 50 };

typedef struct {
    Text text;
    bool is_cut;
} Capture;

struct Bridge {
    App app;
    Capture results, messages;
    const char *problems[MOST_PROBLEMS];
    int problem_count;
};

/* Fails only once, so that the failure itself can be written. */
static void capture(void *data, const char *bytes, size_t length) {
    Capture *capture = data;
    text_add_bytes(&capture->text, bytes, length);
    text_string(&capture->text); /* makes room for the final zero while failure is still caught */
    if (capture->text.bytes.count > LONGEST_OUTPUT && !capture->is_cut) {
        capture->is_cut = true;
        fail_limit(pool_context(capture->text.pool), "ask for less",
                   "the answer is too long for the playground");
    }
}

static void redirect(App *app, Output *output, Capture *to) {
    to->text = text_new(app->pool);
    output->sink = capture;
    output->sink_data = to;
}

static void empty(Capture *capture) {
    capture->text.bytes.count = 0;
    capture->is_cut = false;
}

static void keep_problem(void *data, const Diagnostic *diagnostic) {
    Bridge *bridge = data;
    if (bridge->problem_count == MOST_PROBLEMS && diagnostic->is_warning) {
        return;
    }
    Output output = {.text = text_new(bridge->app.root)};
    problem_write(&output, diagnostic);
    const char *json = text_string(&output.text);
    if (bridge->problem_count < MOST_PROBLEMS) {
        bridge->problem_count++; /* else it takes the last place: no warning hides an error */
    }
    bridge->problems[bridge->problem_count - 1] = json;
}

static char **split_words(Pool *pool, const char *text, int count) {
    char **words = POOL_ARRAY(pool, char *, count);
    for (int i = 0; i < count; i++) {
        words[i] = pool_printf(pool, "%s", text);
        text += strlen(text) + 1;
    }
    return words;
}

Bridge *bridge_open(const char *words, int count) {
    Bridge *bridge = calloc(1, sizeof *bridge);
    if (bridge == NULL) {
        return NULL;
    }
    App *app = &bridge->app;
    setenv("TERM", "dumb", true); /* Emscripten's streams pass for terminals */
    if (!invoke_begin(app)) {
        free(bridge);
        return NULL;
    }
    redirect(app, &app->out, &bridge->results);
    redirect(app, &app->err, &bridge->messages);
    app->observe = keep_problem;
    app->observer = bridge;
    invoke_command(app, count, split_words(app->pool, words, count));
    return bridge;
}

void bridge_hear(Bridge *bridge, const char *line, size_t length) {
    empty(&bridge->results);
    empty(&bridge->messages);
    bridge->problem_count = 0;
    if (invoke_is_listening(&bridge->app)) {
        invoke_hear(&bridge->app, &(Source){"<input>", line, length});
    }
}

static void write_outline(void *data) {
    App *app = data;
    outline_write(app);
    output_flush(&app->out);
}

void bridge_outline(Bridge *bridge) {
    App *app = &bridge->app;
    empty(&bridge->results);
    if (app->session != NULL && !context_try(&app->context, write_outline, app)) {
        app_report_failure(app);
    }
}

static const char *captured(Capture *capture) {
    return capture->text.bytes.count > 0 ? text_string(&capture->text) : "";
}

const char *bridge_results(Bridge *bridge) {
    return captured(&bridge->results);
}

const char *bridge_messages(Bridge *bridge) {
    return captured(&bridge->messages);
}

const char *bridge_problem(const Bridge *bridge, int index) {
    return index < bridge->problem_count ? bridge->problems[index] : NULL;
}

int bridge_status(const Bridge *bridge) {
    return (int)bridge->app.status;
}

bool bridge_is_listening(const Bridge *bridge) {
    return invoke_is_listening(&bridge->app);
}

void bridge_close(Bridge *bridge) {
    invoke_end(&bridge->app);
    free(bridge);
}
