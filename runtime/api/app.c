#include "runtime/api/app.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/session/params.h"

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
