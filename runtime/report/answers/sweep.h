/* The rows of a sweep, and the laws behind them. */
#ifndef GRUNDY_REPORT_ANSWERS_SWEEP_H
#define GRUNDY_REPORT_ANSWERS_SWEEP_H

#include "runtime/analysis/sweep/sweep.h"
#include "runtime/report/output.h"

/* A line that names the missing rows, or nothing. */
void report_sweep_gaps(Output *output, const SweepResult *result);

void report_sweep(Output *output, const SweepResult *result, Format format);

#endif
