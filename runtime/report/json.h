/* The pieces of JSON. Every answer is one object on one line. */
#ifndef GRUNDY_REPORT_JSON_H
#define GRUNDY_REPORT_JSON_H

#include "runtime/report/output.h"

/* As in formats/json_text.h. */
void json_quoted(Output *output, const char *string);
void json_bytes(Output *output, const char *bytes, size_t length);
void json_value(Output *output, Store *store, Value value);

/* The same, but with each text in it as a string, rather than as a list of codes. */
void json_spelt_value(Output *output, Store *store, Value value);

/* These two add a comma unless they come first in their object or array. */
void json_item(Output *output);
void json_key(Output *output, const char *key);

void json_string_member(Output *output, const char *key, const char *string);
void json_integer_member(Output *output, const char *key, int64_t value);
void json_truth_member(Output *output, const char *key, bool truth);
/* As a string that could be typed for a param or a position. */
void json_typed_member(Output *output, Store *store, const char *key, Value value);
/* The value if it is known, else null. */
void json_optional_member(Output *output, const char *key, bool is_known, int64_t value);

#endif
