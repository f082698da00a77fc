/* The commands that only the repl has. */
#include <string.h>

#include "runtime/clients/cli/repl/repl.h"
#include "runtime/clients/cli/repl/words.h"

static const char introduction[] =
    "Type a statement to add it to the game, a query to see its value, NAME=VALUE to set a\n"
    "param, or a command without its GAME:\n"
    "\n"
    "  position heap(n)\n"
    "  move -> heap(n - k) for k in 1..3\n"
    "  sg(heap(n)) for n in 0..4\n"
    "  solve 10 7\n"
    "\n";

static bool is_bare(Client *client, const char *verb, const char *rest) {
    return repl_words(&client->scratch, rest, WORDS_PLAIN).count == 1 ||
           client_fail(client, NULL, "`%s` takes nothing after it", verb);
}

static const char *trimmed(Client *client, const char *text, const char *padding) {
    text += strspn(text, padding);
    size_t length = strlen(text);
    while (length > 0 && strchr(padding, text[length - 1]) != NULL) {
        length--;
    }
    return scratch_printf(&client->scratch, "%.*s", (int)length, text);
}

/* The first edit says that it is loaded, and the second makes statements of the params. */
static void load(Repl *repl, const char *rest) {
    Client *client = repl->client;
    Words words = repl_words(&client->scratch, rest, WORDS_PLAIN);
    if (!client_parse(client, words.count, words.items, &repl->options)) {
        return;
    }
    if (client->options.arguments.count != 1 || client->options.given != repl->options.given) {
        client_fail(client, "write it like `load kayles`, `load my.game` or `load bash m=5`",
                    "`load` takes one game");
        return;
    }
    const char *word = client->options.arguments.items[0];
    grundy_options *options = client_load_options(client);
    if (client_check(client, grundy_load(client->game, word, options)) &&
        repl_edit(repl, NULL, "finally")) {
        client_open(client, word);
        repl_edit(repl, NULL, "finally");
    }
    grundy_options_free(options);
}

static void reload(Repl *repl, const char *rest) {
    static const char kept[] = "Nothing is reloaded: the old definitions stay in force.\n";
    if (is_bare(repl->client, "reload", rest)) {
        grundy_options *options = options_new();
        grundy_add_truth(options, "reload", true);
        if (!repl_edit(repl, options, "finally")) {
            terminal_write(&repl->client->terminal, kept, strlen(kept), true);
        }
    }
}

static void list(Repl *repl, const char *rest) {
    if (is_bare(repl->client, "list", rest)) {
        client_tell(repl->client, "source", NULL);
    }
}

static void undo(Repl *repl, const char *rest) {
    if (is_bare(repl->client, "undo", rest)) {
        grundy_options *options = options_new();
        grundy_add_truth(options, "undo", true);
        repl_edit(repl, options, "later");
    }
}

static void forget(Repl *repl, const char *rest) {
    const char *what = trimmed(repl->client, rest, " \t");
    if (*what == '\0') {
        client_fail(repl->client, "write it like `forget f` or `forget move \"take`",
                    "forget what?");
        return;
    }
    repl_edit(repl, repl_option("forget", what), "finally");
}

static void save(Repl *repl, const char *rest) {
    Words words = repl_words(&repl->client->scratch, rest, WORDS_PLAIN);
    bool is_forced = strcmp(words.items[0], "--force") == 0;
    size_t first = is_forced ? 1 : 0;
    if (words.count != first + 2 || strcmp(words.items[first], "--") != 0) {
        client_fail(repl->client, "write `save my.game`, with quotes around a name that has spaces",
                    "`save` takes one file");
        return;
    }
    grundy_options *options = repl_option("output", words.items[first + 1]);
    grundy_add_truth(options, "force", is_forced);
    client_tell(repl->client, "source", options);
}

static void look(Repl *repl, const char *rest) {
    repl_run_command(repl, &look_command, rest);
}

static void print_overview(Client *client) {
    client_print(client, "%s", introduction);
    for (size_t i = 0; command_at(i) != NULL; i++) {
        if (command_at(i) != &repl_command && verb_find(command_at(i)->name) == NULL) {
            client_print(client, "  %-15s %s\n", command_at(i)->name, command_at(i)->summary);
        }
    }
    client_print(client, "\n");
    for (size_t i = 0; verb_at(i) != NULL; i++) {
        const Verb *verb = verb_at(i);
        const char *usage = scratch_printf(&client->scratch, "%s %s", verb->name, verb->arguments);
        client_print(client, "  %-15s %s\n", usage, verb->summary);
    }
    client_print(client, "\nIf a name of yours hides a command, put a colon first: `:list`.\n");
}

static bool print_help(Client *client, const char *topic) {
    const Verb *verb = verb_find(topic);
    if (*topic == '\0') {
        print_overview(client);
    } else if (verb != NULL) {
        client_print(client, "Usage: %s %s\n\n%s\n", verb->name, verb->arguments, verb->summary);
    } else if (command_find(topic) != NULL) {
        help_print(client, command_find(topic));
        client_print(client, "\nHere, leave out `grundy` and the game; quotes are optional.\n");
    } else {
        return help_print_topic(client, topic);
    }
    return true;
}

/* The page is our own, so it is UTF-8 and has no control character but the line break. */
static void print_page_as_json(Client *client, const char *page) {
    Buffer json = {0};
    for (; *page != '\0'; page++) {
        buffer_printf(&client->scratch, &json, "%s%c", strchr("\"\\\n", *page) ? "\\" : "",
                      *page == '\n' ? 'n' : *page);
    }
    client_print(client, "{\"help\": \"%s\"}\n", buffer_string(&json));
}

static void help(Repl *repl, const char *rest) {
    Client *client = repl->client;
    Buffer page = {0};
    client->terminal.capture = &page;
    client->terminal.capture_scratch = &client->scratch;
    bool is_found = print_help(client, trimmed(client, rest, " \t'\""));
    client->terminal.capture = NULL;
    if (is_found && client_wants_json(client)) {
        print_page_as_json(client, buffer_string(&page));
    } else {
        client_print(client, "%s", buffer_string(&page));
    }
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
    {"save", "FILE", "Write the game to a file; --force writes over another.", save},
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
