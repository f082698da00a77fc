/* Reads a dialogue's lines from a terminal, with editing, history and completion. */
#ifndef GRUNDY_CLI_CONSOLE_EDITOR_H
#define GRUNDY_CLI_CONSOLE_EDITOR_H

#include "runtime/api/app.h"

typedef struct Editor Editor;

Editor *editor_open(App *app);
void editor_close(Editor *editor); /* accepts NULL */

/* The line lasts until the next is read. Returns false at the end, and after a signal. */
bool editor_read(Editor *editor, Source *line);

#endif
