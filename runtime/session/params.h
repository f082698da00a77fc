/* NAME=VALUE on the command line. The param's default says how a loosely typed value is meant. */
#ifndef GRUNDY_CLI_PARAMS_H
#define GRUNDY_CLI_PARAMS_H

#include "runtime/api/app.h"
#include "runtime/formats/numbers/sheet_list.h"

/* Sets the params in the order typed, so a later one may mention an earlier. */
void params_apply(App *app, Pool *pool);

/* Its two steps. `usual` is the value that the param has now, which the new one must resemble. */
Value params_evaluate(App *app, Arena *arena, Setting setting, Value *usual);
void params_set(App *app, const char *name, Value usual, Value value);

/* Opens a file of numbers as the options say. Until app->reading is cleared, messages are placed
 * on its lines. */
Sheet params_open_file(App *app, Pool *pool, const char *path);

/* The numbers of a file: one list, or a list for each line. */
Value params_read_file(App *app, Arena *arena, const char *path, ListShape shape);

/* Prints the file, its convention and the params in force: as a line, or as JSON members. */
void params_describe(App *app);
void params_describe_json(App *app);

#endif
