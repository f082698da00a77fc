/* What the commands share. Most only pass their flags and arguments to the question of their name.
 */
#ifndef GRUNDY_CLIENTS_CLI_COMMANDS_ASKING_H
#define GRUNDY_CLIENTS_CLI_COMMANDS_ASKING_H

#include "runtime/clients/cli/command.h"

/* These are a command's `run`: for GAME [POSITION...], and for GAME [QUERY]. */
bool ask_about_position(Client *client, const Command *command);
bool ask_about_query(Client *client, const Command *command);

/* The command's own flags that were given, as a question's options. The caller frees them. */
grundy_options *options_for(const Client *client, const Command *command);
/* The same, with the arguments after the GAME. The second fails, with NULL, if there are several.
 */
grundy_options *options_with_position(const Client *client, const Command *command);
grundy_options *options_with_query(Client *client, const Command *command);

/* Copies the texts of a list, or with a `key` those members of its records. */
void add_texts(Scratch *scratch, Words *words, const grundy_value *list, const char *key);

#endif
