/* The position that a user names. Each word is a value: games are added up, and anything else fills
 * the main kind's fields in turn. Results live in app->arena, and scratch in `pool`. */
#ifndef GRUNDY_CLI_POSITIONS_H
#define GRUNDY_CLI_POSITIONS_H

#include "runtime/api/app.h"
#include "runtime/formats/numbers/cells.h"

/* With no words, the file's `start`. */
Value position_of_words(App *app, Pool *pool, const char *const *words, size_t count);

/* A line of bare numbers, or one expression. */
Value position_of_line(App *app, Pool *pool, const Source *line);

/* The same for one line of many, which share their `cells`. */
Value position_of_row(App *app, Pool *pool, Cells *cells, const Source *line);

/* The file's `start`; else its main kind, if that has no fields. Returns false if neither. */
bool position_start(App *app, Value *game);

/* A position of the kind as it might be typed, for hints: 'wythoff(3, 5)'. */
const char *position_sample(Pool *pool, const Kind *kind);

static inline bool field_holds_list(const Field *field) {
    return field->type == FIELD_LIST || field->type == FIELD_BAG || field->type == FIELD_TEXT;
}

#endif
