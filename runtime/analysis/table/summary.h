/* A table in a few figures. Only the histogram is kept up as rows arrive; the rest is read off it
 * at the end, so that a row costs one increment. */
#ifndef GRUNDY_ANALYSIS_TABLE_SUMMARY_H
#define GRUNDY_ANALYSIS_TABLE_SUMMARY_H

#include "runtime/analysis/table/rows.h"
#include "runtime/base/integers.h"

typedef struct {
    bool is_number;
    int64_t number; /* if not a number, the index of its spelling */
    int64_t count;
} Bar;

typedef VEC(Bar) Bars;

typedef struct {
    Store *store;
    Bars bars;          /* numbers first, in order */
    Interner spellings; /* each with its zero byte */
    int64_t count, zeros;
    bool is_numeric;
    Wide sum;
    Cell last;
    Grounds grounds;
} Summary;

Summary summary_of(Rows *rows);

/* Its value as text, which may be in `scratch`. */
const char *bar_name(const Summary *summary, Bar bar, Text *scratch);

#endif
