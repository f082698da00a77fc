/* grundy help, and --help. */
#include <string.h>
#include <unistd.h>

#include "runtime/clients/cli/commands/asking.h"

static const char introduction[] =
    "grundy solves impartial games: Sprague-Grundy values, winning moves and proved periods.\n"
    "\n"
    "Usage: grundy COMMAND GAME [ARGUMENT...] [NAME=VALUE...] [OPTION...]\n"
    "\n"
    "GAME is a .game file, an installed example such as kayles, or a code such as 0.77.\n"
    "NAME=VALUE sets a param: m=5, S=1,3,4, or edges=@FILE for the numbers in a file.\n";

static const char first_steps[] =
    "\nExamples:\n"
    "  grundy kayles\n"
    "  grundy solve nim 3 4 5\n"
    "  grundy period bash m=5\n"
    "  grundy table wythoff --to 12\n"
    "\n"
    "`grundy help COMMAND` says more about each command, and `grundy help WORD` looks\n"
    "in the manual: try tutorial, language, move, misere or --memory.\n";

/* As in "--to N". */
static const char *usage_of(Client *client, Flag flag) {
    const FlagInfo *info = flag_info(flag);
    return info->value ? scratch_printf(&client->scratch, "%s %s", info->name, info->value)
                       : info->name;
}

static void print_flags(Client *client, const char *title, FlagSet flags) {
    if (flags != 0) {
        client_print(client, "\n%s:\n", title);
    }
    for (Flag flag = 0; flag < FLAG_COUNT; flag++) {
        if (flags & FLAG_BIT(flag)) {
            client_print(client, "  %-17s %s\n", usage_of(client, flag), flag_info(flag)->help);
        }
    }
}

static void print_overview(Client *client) {
    client_print(client, "%s\nCommands:\n  %-10s %s\n", introduction, "(none)",
                 look_command.summary);
    for (size_t i = 0; command_at(i) != NULL; i++) {
        client_print(client, "  %-10s %s\n", command_at(i)->name, command_at(i)->summary);
    }
    print_flags(client, "Options of every command", COMMON_FLAGS);
    client_print(client, "%s", first_steps);
}

void help_print(Client *client, const Command *command) {
    if (command == NULL) {
        print_overview(client);
        return;
    }
    client_print(client, "Usage: grundy %s%s%s\n\n%s\n\n%s", command->name,
                 command->name[0] ? " " : "", command->arguments, command->summary,
                 command->details);
    print_flags(client, "Options", command->flags);
    if (command->least_arguments > 0) {
        print_flags(client, "Options of every command", COMMON_FLAGS);
    }
}

/* NULL if the manual says nothing of it. A NULL topic gives the list of them. */
static grundy_result *look_up(grundy_game *game, const char *topic) {
    grundy_options *options = options_new();
    if (topic != NULL) {
        grundy_add_text(options, "topic", topic);
    }
    for (size_t i = 0; command_at(i) != NULL; i++) {
        grundy_add_text(options, "known", command_at(i)->name);
    }
    grundy_result *result = NULL;
    grundy_status status = grundy_ask(game, "manual", options, &result);
    grundy_options_free(options);
    if (status == GRUNDY_NO_MEMORY || (result != NULL && grundy_data(result) == NULL)) {
        exit_for_memory();
    }
    return result;
}

/* Help is text, whatever format was asked for. */
static bool print_passages(Client *client, grundy_game *game, grundy_result *passages) {
    const char *format = client->terminal.capture ? "text" : terminal_format(STDOUT_FILENO);
    bool is_shown = passages != NULL &&
                    grundy_render(passages, format, terminal_write, &client->terminal) == GRUNDY_OK;
    if (!is_shown) {
        client_report(client, grundy_error(game));
    }
    return is_shown;
}

static bool print_flag(Client *client, grundy_game *game, Flag flag) {
    client_print(client, "%s: %s.\nIt is for%s", usage_of(client, flag), flag_info(flag)->help,
                 COMMON_FLAGS & FLAG_BIT(flag) ? " every command" : "");
    const char *separator = " ";
    for (size_t i = 0; command_at(i) != NULL; i++) {
        if (command_at(i)->flags & FLAG_BIT(flag)) {
            client_print(client, "%s%s", separator, command_at(i)->name);
            separator = ", ";
        }
    }
    client_print(client, ".\n\n");
    grundy_result *passages = look_up(game, flag_info(flag)->name);
    bool is_shown = passages == NULL || print_passages(client, game, passages);
    grundy_result_free(passages);
    return is_shown;
}

/* A flag may be named without its dashes, unless the manual owns that word, as it does `misere`. */
bool help_print_topic(Client *client, const char *topic) {
    if (command_find(topic) != NULL) {
        help_print(client, command_find(topic));
        return true;
    }
    grundy_game *game = new_silent_game();
    grundy_result *passages = look_up(game, topic);
    Flag flag = flag_named(topic, strlen(topic));
    if (flag == FLAG_COUNT &&
        (passages == NULL || !grundy_number(grundy_member(grundy_data(passages), "owned")))) {
        flag = flag_named(scratch_printf(&client->scratch, "--%s", topic), strlen(topic) + 2);
    }
    bool is_shown = flag != FLAG_COUNT ? print_flag(client, game, flag)
                                       : print_passages(client, game, passages);
    grundy_result_free(passages);
    grundy_free(game);
    return is_shown;
}

void help_add_topics(Scratch *scratch, Words *words) {
    grundy_game *game = new_silent_game();
    grundy_result *result = look_up(game, NULL);
    if (result != NULL) {
        add_texts(scratch, words, grundy_member(grundy_data(result), "topics"), NULL);
    }
    grundy_result_free(result);
    grundy_free(game);
}

static bool run(Client *client, const Command *command) {
    (void)command;
    const Words *words = &client->options.arguments;
    if (words->count == 0) {
        help_print(client, NULL);
        return true;
    }
    Buffer topic = {0};
    for (size_t i = 0; i < words->count; i++) {
        buffer_printf(&client->scratch, &topic, "%s%s", i > 0 ? " " : "", words->items[i]);
    }
    return help_print_topic(client, command_find(words->items[0]) ? words->items[0]
                                                                  : buffer_string(&topic));
}

const Command help_command = {
    .name = "help",
    .arguments = "[TOPIC]",
    .summary = "Explain a command, or look a word up in the manual.",
    .details = "TOPIC is a command, an option, a keyword, an operator, a built-in, a page or a "
               "heading of\n"
               "the manual, or failing those any word in it. `sweep` is the command, and "
               "`sweep.md` its page.\n"
               "\n"
               "Examples:\n"
               "  grundy help solve\n"
               "  grundy help partitions\n"
               "  grundy help misere\n"
               "  grundy help --memory\n",
    .run = run,
};
