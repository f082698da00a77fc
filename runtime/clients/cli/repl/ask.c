/* Runs the ordinary commands on the repl's game. */
#include <inttypes.h>
#include <string.h>

#include "runtime/analysis/table/listing.h"
#include "runtime/clients/cli/invoke.h"
#include "runtime/clients/cli/repl/repl.h"
#include "runtime/clients/cli/repl/words.h"
#include "runtime/session/params.h"

/* With any of these, a command needs a session of its own. */
#define OWN_SESSION_OPTIONS                                                                        \
    (OPTION_BIT(OPTION_MISERE) | OPTION_BIT(OPTION_USE) | OPTION_BIT(OPTION_PLAIN) |               \
     OPTION_BIT(OPTION_THREADS) | OPTION_BIT(OPTION_CHECKPOINT))

static void offer_game(Repl *repl) {
    App *app = repl->app;
    Book *book = repl->book;
    app->library = library_copy(&book->library, app->pool);
    app->library.held = &book->build.edition->held;
}

void repl_inherit_options(Options *options, const Options *usual) {
    if ((options->given & OPTION_BIT(OPTION_FORMAT)) == 0 && usual->format == FORMAT_JSON) {
        options->format = FORMAT_JSON;
    }
    options->given |= usual->given & OPTION_BIT(OPTION_JSON);
    options->memory = options->memory ? options->memory : usual->memory;
    options->time = options->time > 0 ? options->time : usual->time;
    options->threads = options->threads ? options->threads : usual->threads;
    options->patient |= usual->patient;
    options->plain |= usual->plain;
    options->quiet |= usual->quiet;
    const Layout *own = &options->layout;
    if (!own->has_skip && own->decimal == '\0' && !own->is_ragged) {
        options->layout = usual->layout;
    }
}

static WordStyle style_for(const Command *command, const Table *table) {
    if (strstr(command->arguments, "POSITION") == NULL) {
        bool is_query = strstr(command->arguments, "QUERY") != NULL || command == &sweep_command;
        return is_query ? WORDS_QUERY : WORDS_PLAIN;
    }
    return kind_has_text(table->main_kind) ? WORDS_TEXTS : WORDS_POSITIONS;
}

/* A sweep over codes, like a merge, is not about our game. */
static bool needs_our_game(const Command *command, const Options *options) {
    const char *first = options->arguments.count > 0 ? options->arguments.items[0] : "";
    bool is_pattern = strchr(first, '?') != NULL && strspn(first, "0123456789.?") > 1;
    return strncmp(command->arguments, "GAME", 4) == 0 && !options->merge && !is_pattern;
}

static void put_game_first(Repl *repl) {
    App *app = repl->app;
    Words given = app->options.arguments;
    app->options.arguments = (Words){0};
    VEC_PUSH(app->pool, &app->options.arguments, repl->book->word);
    for (size_t i = 0; i < given.count; i++) {
        if (strcmp(given.items[i], "-") == 0) {
            fail(&app->context, "give the position here", "`-` is the repl's own input");
        }
        VEC_PUSH(app->pool, &app->options.arguments, given.items[i]);
    }
}

void repl_run_command(Repl *repl, const Command *command, const char *rest) {
    App *app = repl->app;
    Options *options = &app->options;
    if (command == &repl_command) {
        fail(&app->context, "`load GAME` changes the game", "this is the repl already");
    }
    Session *session = book_session(repl->book);
    WordStyle style = style_for(command, session_table(session));
    Words words = repl_words(app->pool, rest, strstr(rest, "--merge") ? WORDS_PLAIN : style);
    options_parse(options, app->pool, (int)words.count, (char *const *)words.items);
    bool is_usual = (options->given & OWN_SESSION_OPTIONS) == 0 && options->settings.count == 0;
    app->ready = is_usual ? session : NULL;
    repl_inherit_options(options, &repl->options);
    offer_game(repl);
    if (needs_our_game(command, options)) {
        put_game_first(repl);
    }
    invoke_run(app, command);
}

void repl_evaluate(Repl *repl, const char *query) {
    App *app = repl->app;
    app->ready = book_session(repl->book);
    offer_game(repl);
    VEC_PUSH(app->pool, &app->options.arguments, query);
    put_game_first(repl);
    invoke_run(app, &eval_command);
}

/* As printed, a long range would be spelt out in memory, and text would turn into numbers. */
static const char *literal_of(App *app, Value value) {
    const List *list = value.type == VALUE_LIST && value.list->length > 0 ? value.list : NULL;
    if (list != NULL && list->items == NULL && list->first > INT64_MIN) {
        return pool_printf(app->pool, "%" PRId64 "..%" PRId64, list->first,
                           list_item(list, list->length - 1).integer);
    }
    if (list == NULL || !list->is_text || !print_is_legible(list)) {
        return value_string(app->pool, app->store, value, PRINT_WHOLE);
    }
    return text_literal(app->pool, list);
}

/* The value is worked out now and becomes a `param` statement, so `m = m + 1` means what it says,
 * and `list`, `save` and `undo` need know nothing of it. */
void repl_set_param(Repl *repl, Setting setting) {
    App *app = repl->app;
    app->ready = book_session(repl->book);
    offer_game(repl);
    app_open(app, repl->book->word);
    const Clip *clip =
        edition_find(repl->book->build.edition, (StatementKey){ROLE_DEFINITION, setting.name, ""});
    if (session_find_param(app->session, setting.name) < 0 &&
        (clip != NULL || repl->book->file == NULL)) {
        fail(&app->context,
             pool_printf(app->pool, "write `param %s = ...` or `def %s = ...`, or `==` to compare",
                         setting.name, setting.name),
             "`%s` is not a param", setting.name);
    }
    Value usual;
    Value value = params_evaluate(app, &app->arena, setting, &usual);
    params_set(app, setting.name, usual, value);
    const char *text =
        pool_printf(app->pool, "param %s = %s", setting.name, literal_of(app, value));
    app_show_pending(app);
    app->reading = NULL;
    book_add(repl->book, &(Source){"<stdin>", text, strlen(text)}, app->line_number);
    book_judge(repl->book, JUDGE_FINALLY);
}
