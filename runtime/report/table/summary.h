/* A table in a few figures, and a histogram. */
#ifndef GRUNDY_REPORT_TABLE_SUMMARY_H
#define GRUNDY_REPORT_TABLE_SUMMARY_H

#include "runtime/analysis/table/summary.h"
#include "runtime/report/table/cell.h"

void report_summary(Output *output, const Summary *summary);
void report_summary_json(Output *output, const Summary *summary);

#endif
