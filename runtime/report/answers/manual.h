/* Passages of the manual, laid out for a terminal. */
#ifndef GRUNDY_REPORT_ANSWERS_MANUAL_H
#define GRUNDY_REPORT_ANSWERS_MANUAL_H

#include "runtime/analysis/manual/manual.h"
#include "runtime/report/output.h"

void report_manual(Output *output, const ManualEntry *entry);
void report_manual_json(Output *output, Pool *pool, const ManualEntry *entry);

#endif
