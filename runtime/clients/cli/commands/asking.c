#include "runtime/clients/cli/commands/asking.h"

grundy_options *options_for(const Client *client, const Command *command) {
    /* These choose the question, or how its answer is written. */
    FlagSet ours = FLAG_BIT(FLAG_FORMAT) | FLAG_BIT(FLAG_SUMMARY) | FLAG_BIT(FLAG_MERGE);
    grundy_options *options = options_new();
    options_pass(&client->options, command->flags & ~ours, options);
    return options;
}

grundy_options *options_with_position(const Client *client, const Command *command) {
    const Words *words = &client->options.arguments;
    grundy_options *options = options_for(client, command);
    for (size_t i = 1; i < words->count; i++) {
        grundy_add_typed(options, "position", words->items[i]);
    }
    return options;
}

grundy_options *options_with_query(Client *client, const Command *command) {
    const Words *words = &client->options.arguments;
    if (words->count > 2) {
        client_fail(client, "put the whole query in single quotes, as in 'nim(n) for n in 0..9'",
                    "a query is one argument, but `%s` follows `%s`", words->items[2],
                    words->items[1]);
        return NULL;
    }
    grundy_options *options = options_for(client, command);
    if (words->count == 2) {
        grundy_add_typed(options, "query", words->items[1]);
    }
    return options;
}

bool ask_about_position(Client *client, const Command *command) {
    return client_open(client, client->options.arguments.items[0]) &&
           client_tell(client, command->name, options_with_position(client, command));
}

bool ask_about_query(Client *client, const Command *command) {
    if (!client_open(client, client->options.arguments.items[0])) {
        return false;
    }
    grundy_options *options = options_with_query(client, command);
    return options != NULL && client_tell(client, command->name, options);
}

void add_texts(Scratch *scratch, Words *words, const grundy_value *list, const char *key) {
    for (size_t i = 0; i < grundy_length(list); i++) {
        const grundy_value *item = grundy_item(list, i);
        const char *text = grundy_text(key != NULL ? grundy_member(item, key) : item);
        words_add(scratch, words, scratch_printf(scratch, "%s", text != NULL ? text : ""));
    }
}
