/* grundy sweep */
#include <string.h>

#include "runtime/clients/cli/commands/asking.h"

static bool run_merge(Client *client) {
    const Options *options = &client->options;
    FlagSet stray = FLAG_BIT(FLAG_SHARD) | FLAG_BIT(FLAG_OUT) | FLAG_BIT(FLAG_TO) |
                    FLAG_BIT(FLAG_OUTCOMES) | FLAG_BIT(FLAG_MISERE);
    if ((options->given & stray) != 0 || options->param_count > 0) {
        return client_fail(
            client, "write `grundy sweep --merge FILE...`",
            "--merge only reads files, so it takes no params and no options about games");
    }
    grundy_options *files = options_new();
    for (size_t i = 0; i < options->arguments.count; i++) {
        grundy_add_text(files, "file", options->arguments.items[i]);
    }
    grundy_set_time(client->game, 0);
    return client_tell(client, "merge", files);
}

static bool run(Client *client, const Command *command) {
    const Options *options = &client->options;
    const Words *words = &options->arguments;
    if (options_have_format(options, "bfile")) {
        return client_fail(client, "use text, csv or json",
                           "a sweep cannot be written as a b-file");
    }
    client->terminal.deadline = 0; /* --time is for each game */
    if (options_have(options, FLAG_MERGE)) {
        return run_merge(client);
    }
    grundy_options *asked = options_with_query(client, command);
    if (asked == NULL) {
        return false;
    }
    if (!client->is_loaded || strchr(words->items[0], '?') != NULL) {
        grundy_add_text(asked, "game", words->items[0]);
    }
    options_pass(options, LOAD_FLAGS, asked);
    for (size_t i = 0; i < options->param_count; i++) {
        const char *name = scratch_printf(&client->scratch, "param.%s", options->params[i].name);
        grundy_add_typed(asked, name, options->params[i].value);
    }
    return client_tell(client, command->name, asked);
}

const Command sweep_command = {
    .name = "sweep",
    .arguments = "GAME NAME=RANGE...",
    .summary = "Find the period for many params or codes, and the law behind it.",
    .details =
        "A value that nests one level deeper than the param's default is swept; so is each ? of a\n"
        "code, from 0 to 7. Each game goes --to 10000 unless told otherwise. --time is for each\n"
        "game, and one that reaches a limit is a row that says so. The laws are conjectures.\n"
        "\n"
        "Examples:\n"
        "  grundy sweep bash m=1..12\n"
        "  grundy sweep subtraction 'S=subsets(1..6, 2)'\n"
        "  grundy sweep '0.?7' --format csv\n"
        "  grundy sweep bash m=1..5 --format latex\n",
    .flags = FLAG_BIT(FLAG_TO) | FLAG_BIT(FLAG_OUTCOMES) | FLAG_BIT(FLAG_FORMAT) |
             FLAG_BIT(FLAG_SHARD) | FLAG_BIT(FLAG_OUT) | FLAG_BIT(FLAG_MERGE),
    .least_arguments = 1,
    .run = run,
};
