/* A table set against a file of expected values. */
#ifndef GRUNDY_REPORT_TABLE_COMPARISON_H
#define GRUNDY_REPORT_TABLE_COMPARISON_H

#include "runtime/analysis/table/against.h"
#include "runtime/report/table/cell.h"

void report_comparison(Output *output, const Comparison *comparison);
void report_comparison_json(Output *output, const Comparison *comparison);

#endif
