/* JSON's spelling of strings and of the language's values, for answers and for stored files. */
#ifndef GRUNDY_FORMATS_JSON_TEXT_H
#define GRUNDY_FORMATS_JSON_TEXT_H

#include "runtime/position/print.h"

/* Invalid UTF-8 becomes U+FFFD; a NULL string is null. */
void text_add_json_bytes(Text *text, const char *bytes, size_t length);
void text_add_json_string(Text *text, const char *string);

/* A list is an array, and a game is a string in the language's notation. */
void text_add_json_value(Text *text, Store *store, Value value);

#endif
