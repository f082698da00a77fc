/* Feeds a dialogue from standard input. */
#ifndef GRUNDY_CLI_CONSOLE_H
#define GRUNDY_CLI_CONSOLE_H

#include "runtime/clients/cli/client.h"

/* Returns when the dialogue or the input ends. */
void console_converse(Client *client);

#endif
