/* `grundy __complete WORD...` tells the shells' scripts in runtime/install/ what Tab may make of
 * the last word. It is private to them, and may change with them.
 *
 * The first line says which paths fit (`files`, `games` or `none`) and then, after a tab, how much
 * of the word is to stay, such as `--format=`. Each further line is something that may follow that
 * part, a tab, and its description. */
#ifndef GRUNDY_CLIENTS_CLI_COMPLETE_H
#define GRUNDY_CLIENTS_CLI_COMPLETE_H

#include "runtime/clients/cli/client.h"

void complete_print(Client *client, size_t word_count, const char *const *words);

#endif
