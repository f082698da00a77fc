/* The commands that only the repl has. */
#include <string.h>

#include "runtime/clients/cli/repl/repl.h"
#include "runtime/clients/cli/repl/words.h"
#include "runtime/report/json.h"
#include "runtime/text/display.h"

enum { LOADS_KEPT = 20 };

static const char introduction[] =
    "Type a statement to add it to the game, a query to see its value, NAME=VALUE to set a\n"
    "param, or a command without its GAME:\n"
    "\n"
    "  position heap(n)\n"
    "  move -> heap(n - k) for k in 1..3\n"
    "  sg(heap(n)) for n in 0..4\n"
    "  solve 10 7\n"
    "\n";

static void print_text(App *app, const char *key, const char *text) {
    if (app_wants_json(app)) {
        output_byte(&app->out, '{');
        json_string_member(&app->out, key, text);
        output_add(&app->out, "}\n");
        return;
    }
    while (*text != '\0') {
        size_t length = strcspn(text, "\n");
        display_add(&app->out.text, text, length - (length > 0 && text[length - 1] == '\r'));
        output_byte(&app->out, '\n');
        text += length + (text[length] != '\0');
    }
}

void repl_say(Repl *repl, const char *message) {
    print_text(repl->app, "message", message);
}

static const char *first_line(Pool *pool, const char *text) {
    int length = (int)strcspn(text, "\r\n");
    return pool_printf(pool, "%.*s%s", length, text, text[length] != '\0' ? " ..." : "");
}

/* Returns NULL if there is none. */
static const char *only_word(App *app, const char *verb, const char *rest, size_t most) {
    Words words = repl_words(app->pool, rest, WORDS_PLAIN);
    if (words.count > most + 1 || strcmp(words.items[0], "--") != 0) {
        fail(&app->context, most > 0 ? "put quotes around a name that has spaces" : NULL,
             "`%s` takes %s", verb, most > 0 ? "one word" : "nothing after it");
    }
    return words.count > 1 ? words.items[1] : NULL;
}

/* Only so many loads can be undone. */
static void discard_oldest(Book *book) {
    for (int depth = 0; book != NULL && depth < LOADS_KEPT; depth++) {
        book = book->earlier;
    }
    if (book != NULL && book->earlier != NULL) {
        pool_free(book->earlier->pool);
        book->earlier = NULL;
    }
}

void repl_load(Repl *repl, const char *game, const Book *edited) {
    App *app = repl->app;
    if (repl->book != NULL) {
        book_drop_results(repl->book);
    }
    repl->opening = pool_new(app->root);
    Book *book = book_open(app, repl->opening, game, edited);
    repl->opening = NULL;
    book->earlier = edited != NULL ? edited->earlier : repl->book;
    pool_free(edited != NULL ? edited->pool : NULL);
    repl->book = book;
    discard_oldest(book);
}

static void load(Repl *repl, const char *rest) {
    App *app = repl->app;
    Words words = repl_words(app->pool, rest, WORDS_PLAIN);
    options_parse(&app->options, app->pool, (int)words.count, (char *const *)words.items);
    Options asked = app->options;
    app->options = repl->options;
    if (asked.arguments.count != 1 || asked.given != 0) {
        fail(&app->context, "write it like `load kayles`, `load my.game` or `load bash m=5`",
             "`load` takes one game");
    }
    bool had_edits = repl->book->edits.count > 0;
    repl_load(repl, asked.arguments.items[0], NULL);
    repl_say(repl, pool_printf(app->pool, "Loaded %s.%s", repl->book->file->name,
                               had_edits ? " `undo` goes back to what you had typed." : ""));
    for (size_t i = 0; i < asked.settings.count; i++) {
        repl_set_param(repl, asked.settings.items[i]);
    }
}

static void read_again(void *data) {
    Repl *repl = data;
    repl_load(repl, repl->book->file != NULL ? repl->book->word : NULL, repl->book);
}

/* Names what was typed over the file's own statements, since editing those has no effect. */
static void note_overrides(Repl *repl, Text *message) {
    const Book *book = repl->book;
    const Edition *edition = book->build.edition;
    for (size_t i = 0; i < edition->clips.count; i++) {
        const Clip *clip = &edition->clips.items[i];
        if (!clip->is_gone && clip->edit != NO_EDIT && clip->lead.source != NULL) {
            text_printf(message, "\nWhat you typed still replaces the file's: %s",
                        first_line(message->pool, span_copy(message->pool, clip->span)));
        }
    }
}

static void reload(Repl *repl, const char *rest) {
    App *app = repl->app;
    only_word(app, "reload", rest, 0);
    app->reading = NULL;
    if (!context_try(&app->context, read_again, repl)) {
        app_report_failure(app);
        output_add(&app->err, "Nothing is reloaded: the old definitions stay in force.\n");
        output_flush(&app->err);
        return;
    }
    Text message = text_new(app->pool);
    text_printf(&message, "Reloaded %s.", repl->book->build.edition->held.source.name);
    note_overrides(repl, &message);
    repl_say(repl, text_string(&message));
}

static void list(Repl *repl, const char *rest) {
    only_word(repl->app, "list", rest, 0);
    print_text(repl->app, "source", repl->book->build.edition->held.source.text);
}

static void undo(Repl *repl, const char *rest) {
    App *app = repl->app;
    Book *book = repl->book;
    only_word(app, "undo", rest, 0);
    if (book->edits.count == 0 && book->earlier != NULL) {
        repl->book = book->earlier;
        pool_free(book->pool);
        repl_say(repl, pool_printf(app->pool, "Back to %s.", repl->book->word));
        return;
    }
    if (book->edits.count <= book->permanent) {
        fail(&app->context, "`forget NAME` removes any definition", "there is nothing to undo");
    }
    const Edit *last = &book->edits.items[book->edits.count - 1];
    const char *message =
        pool_printf(app->pool, "%s: %s", last->is_forgetting ? "Restored" : "Undone",
                    first_line(app->pool, last->text));
    book_truncate(book, book->edits.count - 1);
    repl_say(repl, message);
    repl->has_news = true;
}

static const Clip *clip_starting(App *app, const Edition *edition, const char *start) {
    const Clip *found = NULL;
    bool is_shared = false;
    for (size_t i = 0; i < edition->clips.count; i++) {
        const Clip *clip = &edition->clips.items[i];
        const char *text = clip->is_gone ? "" : span_copy(app->pool, clip->span);
        if (strcmp(text, start) == 0) {
            return clip;
        }
        if (strncmp(text, start, strlen(start)) == 0 && repl_name_length(text) <= strlen(start)) {
            is_shared = found != NULL;
            found = clip;
        }
    }
    if (found == NULL || is_shared) {
        fail(&app->context, "give a name, or enough of a statement as `list` shows it",
             is_shared ? "several statements start with `%s`" : "there is no `%s` to forget",
             start);
    }
    return found;
}

static void forget(Repl *repl, const char *rest) {
    App *app = repl->app;
    Book *book = repl->book;
    char *what = pool_printf(app->pool, "%s", rest + strspn(rest, " \t"));
    for (size_t end = strlen(what); end > 0 && strchr(" \t", what[end - 1]) != NULL;) {
        what[--end] = '\0';
    }
    if (*what == '\0') {
        fail(&app->context, "write it like `forget f` or `forget move \"take`", "forget what?");
    }
    const Clip *clip = edition_find(book->build.edition, (StatementKey){ROLE_DEFINITION, what, ""});
    clip = clip != NULL ? clip : clip_starting(app, book->build.edition, what);
    const char *text = first_line(app->pool, span_copy(app->pool, clip->span));
    const Edition *before = book->build.edition;
    app->reading = NULL;
    book_add_forgetting(book, clip, app->line_number);
    book_judge(book, JUDGE_FINALLY);
    if (book->build.edition != before) {
        repl_say(repl, pool_printf(app->pool, "Forgotten: %s", text));
    }
}

static void look(Repl *repl, const char *rest) {
    repl_run_command(repl, &look_command, rest);
}

static void print_overview(Output *page) {
    output_add(page, introduction);
    for (size_t i = 0; command_at(i) != NULL; i++) {
        if (command_at(i) != &repl_command && verb_find(command_at(i)->name) == NULL) {
            OUTPUT_PRINTF(page, "  %-15s %s\n", command_at(i)->name, command_at(i)->summary);
        }
    }
    output_byte(page, '\n');
    for (size_t i = 0; verb_at(i) != NULL; i++) {
        const Verb *verb = verb_at(i);
        const char *usage = pool_printf(page->text.pool, "%s %s", verb->name, verb->arguments);
        OUTPUT_PRINTF(page, "  %-15s %s\n", usage, verb->summary);
    }
    output_add(page, "\nIf a name of yours hides a command, put a colon first: `:list`.\n");
}

/* The rest of the line without the spaces and quotes around it, or NULL if nothing is left. */
static const char *topic_of(Pool *pool, const char *rest) {
    static const char padding[] = " \t'\"";
    rest += strspn(rest, padding);
    size_t length = strlen(rest);
    while (length > 0 && strchr(padding, rest[length - 1]) != NULL) {
        length--;
    }
    return length > 0 ? pool_printf(pool, "%.*s", (int)length, rest) : NULL;
}

static void help(Repl *repl, const char *rest) {
    App *app = repl->app;
    const char *topic = topic_of(app->pool, rest);
    const Verb *verb = topic != NULL ? verb_find(topic) : NULL;
    Output page = {.text = text_new(app->pool)};
    if (topic == NULL) {
        print_overview(&page);
    } else if (verb != NULL) {
        OUTPUT_PRINTF(&page, "Usage: %s %s\n\n%s\n", verb->name, verb->arguments, verb->summary);
    } else if (command_find(topic) != NULL) {
        help_print(&page, command_find(topic));
        output_add(&page, "\nHere, leave out `grundy` and the game; quotes are optional.\n");
    } else {
        help_print_topic(&page, topic);
    }
    print_text(app, "help", text_string(&page.text));
}

static void quit(Repl *repl, const char *rest) {
    (void)rest;
    repl->is_over = true;
}

static const Verb verbs[] = {
    {"look", "", "Take a first look at the game.", look},
    {"load", "GAME", "Start afresh with a file, an example or a code.", load},
    {"reload", "", "Read the edited files again, keeping what was typed.", reload},
    {"list", "", "Show the statements in force.", list},
    {"undo", "", "Take back the latest statement, setting, `forget` or `load`.", undo},
    {"forget", "NAME", "Remove a definition, or the statement that starts with these words.",
     forget},
    {"save", "FILE", "Write the game to a file; --force writes over another.", repl_save},
    {"help", "[TOPIC]", "Explain a command, or look a word up in the manual.", help},
    {"quit", "", "Leave. So does Ctrl-D.", quit},
    {"exit", "", "The same.", quit},
};

const Verb *verb_at(size_t index) {
    return index < COUNT_OF(verbs) ? &verbs[index] : NULL;
}

const Verb *verb_find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        if (strcmp(name, verbs[i].name) == 0) {
            return &verbs[i];
        }
    }
    return NULL;
}
