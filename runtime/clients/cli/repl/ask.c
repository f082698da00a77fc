/* Asks the library about the repl's game, and runs the ordinary commands on it. */
#include <string.h>
#include <unistd.h>

#include "runtime/clients/cli/repl/repl.h"
#include "runtime/clients/cli/repl/words.h"

static bool is_stopped(const Repl *repl) {
    return repl->client->status >= STATUS_LIMIT;
}

grundy_options *repl_option(const char *name, const char *text) {
    grundy_options *options = options_new();
    grundy_add_text(options, name, text);
    return options;
}

grundy_result *repl_ask(Repl *repl, const char *question, const char *name, const char *text) {
    Client *client = repl->client;
    grundy_options *options = repl_option(name, text);
    grundy_result *result = NULL;
    if (!is_stopped(repl) &&
        client_check(client, grundy_ask(client->game, question, options, &result)) &&
        grundy_data(result) == NULL) {
        client_check(client, grundy_error(client->game)->code);
        grundy_result_free(result);
        result = NULL;
    }
    grundy_options_free(options);
    return result;
}

bool repl_member_is(const grundy_value *record, const char *key, const char *text) {
    const char *found = grundy_text(grundy_member(record, key));
    return found != NULL && strcmp(found, text) == 0;
}

Meaning repl_meaning(Repl *repl, const char *name) {
    grundy_result *result = repl_ask(repl, "names", "prefix", name);
    const grundy_value *data = grundy_data(result);
    const char *file = grundy_text(grundy_member(data, "file"));
    Meaning meaning = {scratch_printf(&repl->client->scratch, "%s", file != NULL ? file : ""),
                       .takes_text = grundy_number(grundy_member(data, "takes_text")) != 0};
    const grundy_value *names = grundy_member(data, "names");
    for (size_t i = 0; i < grundy_length(names); i++) {
        const grundy_value *item = grundy_item(names, i);
        if (repl_member_is(item, "name", name) && !repl_member_is(item, "role", "keyword")) {
            meaning.is_builtin |= repl_member_is(item, "role", "builtin");
            meaning.is_declared |= !repl_member_is(item, "role", "builtin");
            meaning.is_param |= repl_member_is(item, "role", "param");
        }
    }
    grundy_result_free(result);
    return meaning;
}

bool repl_edit(Repl *repl, grundy_options *options, const char *judgement) {
    repl->is_unsettled = true;
    repl->has_news = strcmp(judgement, "later") == 0;
    if (is_stopped(repl)) {
        grundy_options_free(options);
        return false;
    }
    options = options != NULL ? options : options_new();
    grundy_add_text(options, "judge", judgement);
    bool is_done = client_tell(repl->client, "edit", options);
    repl->is_unsettled = !is_done || strcmp(judgement, "finally") != 0;
    return is_done;
}

bool repl_judge(Repl *repl, const char *judgement) {
    if (repl->is_unsettled) {
        repl_edit(repl, NULL, judgement);
    }
    return !is_stopped(repl);
}

static WordStyle style_for(const Command *command, const char *rest, bool takes_text) {
    if (strstr(command->arguments, "POSITION") != NULL) {
        return takes_text ? WORDS_TEXTS : WORDS_POSITIONS;
    }
    bool is_query = strstr(command->arguments, "QUERY") != NULL || command == &sweep_command;
    return is_query && strstr(rest, "--merge") == NULL ? WORDS_QUERY : WORDS_PLAIN;
}

/* A sweep over codes, like a merge, is not about our game. */
static bool needs_our_game(const Command *command, const Options *options) {
    const char *first = options->arguments.count > 0 ? options->arguments.items[0] : "";
    bool is_pattern = strchr(first, '?') != NULL && strspn(first, "0123456789.?") > 1;
    return strncmp(command->arguments, "GAME", 4) == 0 && !options_have(options, FLAG_MERGE) &&
           !is_pattern;
}

/* An example goes by its bare name. */
static bool put_game_first(Client *client, const char *file) {
    const char *ending = access(file, F_OK) != 0 ? strstr(file, ".game") : NULL;
    const char *game = ending != NULL
                           ? scratch_printf(&client->scratch, "%.*s", (int)(ending - file), file)
                           : file;
    Words given = client->options.arguments;
    client->options.arguments = (Words){0};
    words_add(&client->scratch, &client->options.arguments, game);
    for (size_t i = 0; i < given.count; i++) {
        if (strcmp(given.items[i], "-") == 0) {
            return client_fail(client, "give the position here", "`-` is the repl's own input");
        }
        words_add(&client->scratch, &client->options.arguments, given.items[i]);
    }
    return true;
}

/* Params and options that are for one command go to a copy of the rules. */
static bool begin_trial(Repl *repl) {
    Client *client = repl->client;
    const Options *options = &client->options;
    FlagSet own = options->given & ~(repl->options.given & METHOD_FLAGS);
    if (options->param_count == 0 && (own & (LOAD_FLAGS | FLAG_BIT(FLAG_THREADS))) == 0) {
        return true;
    }
    repl->is_unsettled = true;
    client_set_limits(client);
    grundy_options *load = client_load_options(client);
    client_place_question(client, load);
    grundy_status status = grundy_ask(client->game, "trial", load, NULL);
    grundy_options_free(load);
    return client_check(client, status);
}

void repl_run_command(Repl *repl, const Command *command, const char *rest) {
    Client *client = repl->client;
    if (command == &repl_command) {
        client_fail(client, "`load GAME` changes the game", "this is the repl already");
        return;
    }
    Meaning game = repl_meaning(repl, command->name);
    Words words = repl_words(&client->scratch, rest, style_for(command, rest, game.takes_text));
    if (is_stopped(repl) || !client_parse(client, words.count, words.items, &repl->options)) {
        return;
    }
    bool is_ours = needs_our_game(command, &client->options);
    if (is_ours && (!put_game_first(client, game.file) || !begin_trial(repl))) {
        return;
    }
    if (is_ours && command == &sweep_command) { /* it would pass them on, to load a game with */
        client->options.given &= ~LOAD_FLAGS;
    }
    command_run(client, command);
}

/* The value is worked out now, so `m = m + 1` means what it says. The edit makes it a statement. */
void repl_set_param(Repl *repl, Assignment param) {
    Client *client = repl->client;
    Meaning meaning = repl_meaning(repl, param.name);
    if (!meaning.is_param && (meaning.is_declared || strcmp(meaning.file, NO_FILE) == 0)) {
        client_fail(client,
                    scratch_printf(&client->scratch,
                                   "write `param %s = ...` or `def %s = ...`, or `==` to compare",
                                   param.name, param.name),
                    "`%s` is not a param", param.name);
        return;
    }
    param.value += strspn(param.value, " \t");
    client->options.params = &param;
    client->options.param_count = 1;
    if (!is_stopped(repl) && client_open(client, meaning.file)) {
        repl_edit(repl, NULL, "finally");
    }
    client->options = repl->options;
}
