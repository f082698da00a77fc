/* A table set against a file of expected values. */
#ifndef GRUNDY_REPORT_COMPARISON_H
#define GRUNDY_REPORT_COMPARISON_H

#include "runtime/report/table/cell.h"

typedef struct {
    Heading heading;
    const char *file;
    int64_t agreed;  /* rows of the file, before any difference */
    int64_t skipped; /* rows of the file that the table does not have */
    Grounds grounds;
    bool is_by_order; /* the file has terms without indices */
    bool differs;
    /* The first difference. */
    int64_t line;
    const Value *keys;
    Cell expected, found;
} Comparison;

void report_comparison(Output *output, const Comparison *comparison);
void report_comparison_json(Output *output, const Comparison *comparison);

#endif
