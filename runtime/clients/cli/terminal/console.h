/* Feeds a dialogue from standard input. */
#ifndef GRUNDY_CLIENTS_CLI_TERMINAL_CONSOLE_H
#define GRUNDY_CLIENTS_CLI_TERMINAL_CONSOLE_H

#include "runtime/clients/cli/client.h"

/* Returns when the dialogue or the input ends. */
void console_converse(Client *client);

#endif
