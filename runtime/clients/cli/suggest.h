/* Commands to try, written so that they can be pasted into a shell. */
#ifndef GRUNDY_CLI_SUGGEST_H
#define GRUNDY_CLI_SUGGEST_H

#include "runtime/api/app.h"

/* Prints a line that asks about the App's game. */
void suggest(App *app, const char *command, const char *arguments);

/* The position with these fields, as arguments: bare numbers if they will do. */
const char *suggest_position(App *app, const Kind *kind, const Value *fields);

#endif
