/* Reads a dialogue's lines from a terminal, with editing, history and completion. */
#ifndef GRUNDY_CLIENTS_CLI_TERMINAL_CONSOLE_EDITOR_H
#define GRUNDY_CLIENTS_CLI_TERMINAL_CONSOLE_EDITOR_H

#include "runtime/clients/cli/dialogue.h"

typedef struct Editor Editor;

/* The dialogue may change between lines. */
Editor *editor_open(const Dialogue *dialogue);
void editor_close(Editor *editor);

/* The line lasts until the next is read. It is NULL at the end, and after a signal. */
const char *editor_read(Editor *editor);

#endif
