/* A table set against a file. Rows are matched by their keys, never by their order, so a b-file
 * that starts at 1 lines up with a table that starts at 0. */
#ifndef GRUNDY_ANALYSIS_TABLE_AGAINST_H
#define GRUNDY_ANALYSIS_TABLE_AGAINST_H

#include "runtime/analysis/table/terms.h"

typedef struct {
    Heading heading;
    const char *file;
    int64_t agreed;  /* rows of the file, before any difference */
    int64_t skipped; /* rows of the file that the table does not have */
    Grounds grounds;
    bool is_by_order; /* the file has terms without indices */
    bool is_flat;     /* the file is a sequence, and the table of two variables was read as one */
    Terms terms;      /* if so */
    bool differs;
    /* The first difference. */
    int64_t line;
    const Value *keys;
    Cell expected, found;
} Comparison;

/* Without a query or a bound, the file says which positions to solve. Fails if no row matches. */
Comparison against_compare(Rows *rows, const char *path, TermOrder order);

#endif
