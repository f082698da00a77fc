/* What is known about a period. */
#ifndef GRUNDY_REPORT_PERIOD_H
#define GRUNDY_REPORT_PERIOD_H

#include "runtime/report/output.h"
#include "runtime/solve/period.h"

typedef struct {
    PeriodReport report;
    bool of_outcomes; /* the values stand for P, N and D, so none is the largest */
    bool of_margins;
    bool has_infinite; /* some value is ∞, so again none is the largest */
    bool used_symmetry;
} PeriodAnswer;

/* "Guy-Smith theorem", "saltus certificate". */
void report_theorem(Output *output, const char *name);

void report_period(Output *output, const PeriodAnswer *answer);
void report_period_json(Output *output, const PeriodAnswer *answer);

#endif
