/* What is known about a period. */
#ifndef GRUNDY_REPORT_ANSWERS_PERIOD_H
#define GRUNDY_REPORT_ANSWERS_PERIOD_H

#include "runtime/analysis/period/sequence.h"
#include "runtime/report/output.h"

/* "Guy-Smith theorem", "saltus certificate". */
void report_theorem(Output *output, const char *name);

void report_period(Output *output, const PeriodAnswer *answer);
void report_period_json(Output *output, const PeriodAnswer *answer);

#endif
