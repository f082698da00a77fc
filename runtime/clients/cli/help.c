/* grundy help, and --help. */
#include <string.h>

#include "runtime/api/manual.h"
#include "runtime/clients/cli/command.h"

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

static void print_options(Output *output, const char *title, OptionSet options) {
    if (options != 0) {
        OUTPUT_PRINTF(output, "\n%s:\n", title);
    }
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        const OptionInfo *info = option_info(id);
        if (options & OPTION_BIT(id)) {
            const char *usage =
                pool_printf(output->text.pool, "%s %s", info->name, info->value ? info->value : "");
            OUTPUT_PRINTF(output, "  %-17s %s\n", usage, info->help);
        }
    }
}

static void print_overview(Output *output) {
    output_add(output, introduction);
    OUTPUT_PRINTF(output, "\nCommands:\n  %-10s %s\n", "(none)", look_command.summary);
    for (size_t i = 0; command_at(i) != NULL; i++) {
        OUTPUT_PRINTF(output, "  %-10s %s\n", command_at(i)->name, command_at(i)->summary);
    }
    print_options(output, "Options of every command", COMMON_OPTIONS);
    output_add(output, first_steps);
}

void help_print(Output *output, const Command *command) {
    if (command == NULL) {
        print_overview(output);
        return;
    }
    OUTPUT_PRINTF(output, "Usage: grundy %s%s%s\n\n%s\n\n%s", command->name,
                  command->name[0] ? " " : "", command->arguments, command->summary,
                  command->details);
    print_options(output, "Options", command->options);
    if (command->least_arguments > 0) {
        print_options(output, "Options of every command", COMMON_OPTIONS);
    }
}

static void print_option(Output *output, OptionId id) {
    const OptionInfo *info = option_info(id);
    OUTPUT_PRINTF(output, "%s%s%s: %s.\n", info->name, info->value ? " " : "",
                  info->value ? info->value : "", info->help);
    output_add(output, COMMON_OPTIONS & OPTION_BIT(id) ? "It is for every command" : "It is for");
    const char *separator = " ";
    for (size_t i = 0; command_at(i) != NULL; i++) {
        if (command_at(i)->options & OPTION_BIT(id)) {
            OUTPUT_PRINTF(output, "%s%s", separator, command_at(i)->name);
            separator = ", ";
        }
    }
    output_add(output, ".\n\n");
}

_Noreturn static void fail_unknown(Pool *pool, const char *topic) {
    Spelling spelling = spelling_begin(topic);
    command_offer_names(&spelling);
    Words topics = manual_topics(pool);
    for (size_t i = 0; i < topics.count; i++) {
        spelling_offer(&spelling, topics.items[i]);
    }
    const char *hint = spelling_foreign(topic);
    fail(pool_context(pool),
         hint ? hint
              : spelling_hint(pool, &spelling,
                              "`grundy help language` has the keywords and built-ins, and `grundy "
                              "help` the commands"),
         "there is no help on `%s`", topic);
}

void help_print_topic(Output *output, const char *topic) {
    Pool *pool = output->text.pool;
    if (command_find(topic) != NULL) {
        help_print(output, command_find(topic));
        return;
    }
    OptionId id = option_named(topic, strlen(topic));
    if (id == OPTION_COUNT && !manual_owns_word(pool, topic)) {
        id = option_named(pool_printf(pool, "--%s", topic), strlen(topic) + 2);
    }
    if (id != OPTION_COUNT) {
        print_option(output, id);
        manual_print(output, option_info(id)->name);
    } else if (!manual_print(output, topic)) {
        fail_unknown(pool, topic);
    }
}

static void run(App *app) {
    const Words *words = &app->options.arguments;
    if (words->count == 0) {
        help_print(&app->out, NULL);
        return;
    }
    Text topic = text_new(app->pool);
    for (size_t i = 0; i < words->count; i++) {
        text_printf(&topic, "%s%s", i > 0 ? " " : "", words->items[i]);
    }
    help_print_topic(&app->out,
                     command_find(words->items[0]) ? words->items[0] : text_string(&topic));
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
