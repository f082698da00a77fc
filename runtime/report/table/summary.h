/* A table in a few figures. Only the histogram is kept up as rows arrive; the rest is read off it
 * at the end, so that a row costs one increment. */
#ifndef GRUNDY_REPORT_SUMMARY_H
#define GRUNDY_REPORT_SUMMARY_H

#include "runtime/report/table/cell.h"

typedef struct Summary Summary;

Summary *summary_new(Pool *pool, Store *store);
void summary_add(Summary *summary, Cell cell);
/* Adds the values of the heaps from `first` to `last`. */
void summary_add_heaps(Summary *summary, const HeapValues *values, int64_t first, int64_t last);

void report_summary(Output *output, Summary *summary, Grounds grounds);
void report_summary_json(Output *output, Summary *summary, Grounds grounds);

#endif
