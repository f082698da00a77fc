/* Whole numbers as people type and export them. What could be read in two ways is an error that
 * names the cause, never a guess. */
#ifndef GRUNDY_FORMATS_NUMBERS_NUMBERS_H
#define GRUNDY_FORMATS_NUMBERS_NUMBERS_H

#include "runtime/base/pool.h"

typedef enum { NUMBER_OK, NUMBER_MALFORMED, NUMBER_TOO_LARGE } NumberStatus;

/* Reads 42, -7, 1_000, 1e18 or 2**20. */
NumberStatus number_parse(const char *bytes, size_t length, int64_t *number);

/* What the options say about files of numbers. All zeros says nothing. */
typedef struct {
    bool has_skip;
    int64_t skip;            /* lines */
    char thousands, decimal; /* --numbers; it need not name the first */
    bool is_ragged;
    bool is_shared; /* by several files, for only one of which `skip` may have been meant */
} Layout;

/* Reads the value of --numbers, such as 1,234.5. Returns false if it is not one. */
bool numbers_parse_style(const char *sample, Layout *layout);

/* The number in a cell, which may also be written as a spreadsheet does, 3.0, or in full-width
 * digits. Anything else is an error. */
int64_t numbers_read(Context *context, Span cell, const Layout *layout);

#endif
