/* Values in the language's own notation, so that what is printed can be typed back in. */
#ifndef GRUNDY_POSITION_PRINT_H
#define GRUNDY_POSITION_PRINT_H

#include "runtime/position/store.h"
#include "runtime/value/quote.h"

typedef enum {
    PRINT_WHOLE,
    PRINT_BRIEF, /* long lists and sums lose their middle */
} PrintStyle;

void print_value(Text *text, Store *store, Value value, PrintStyle style);

/* The same, as a string owned by `pool`. */
const char *value_string(Pool *pool, Store *store, Value value, PrintStyle style);

/* The same, but a legible text is one literal, which fits on a line. */
const char *value_as_typed(Pool *pool, Store *store, Value value, PrintStyle style);

/* Whether every item is the code of a character that can be written in quotes. */
bool print_is_legible(const List *list);

/* A legible list as it reads, without quotes or escapes. */
void print_characters(Text *text, const List *list);

#endif
