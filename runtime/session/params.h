/* Setting params. The param's default says how a loosely typed value is meant. */
#ifndef GRUNDY_SESSION_PARAMS_H
#define GRUNDY_SESSION_PARAMS_H

#include "runtime/formats/numbers/sheet_list.h"
#include "runtime/session/study.h"

/* The value that the param has now, which a new one must resemble. Fails if there is none. */
Value params_usual(Study *study, Arena *arena, const char *name);

/* What a person typed for it: an expression, a list without brackets, or @FILE. */
Value params_evaluate(Study *study, Arena *arena, const char *name, const char *typed, Value usual);

void params_set(Study *study, const char *name, Value usual, Value value);

/* Opens a file of numbers as the study's layout says. Until study->reading is cleared, messages are
 * placed on its lines. */
Sheet params_open_file(Study *study, Pool *pool, const char *path);

/* The numbers of a file: one list, or a list for each line. */
Value params_read_file(Study *study, Arena *arena, const char *path, ListShape shape);

/* A game's name and its params as they were at one time. */
typedef struct {
    const char *file;
    const Table *table;
    const char **names;
    Value *values;
    size_t count;
} Setup;

Setup params_in_force(Study *study);

#endif
