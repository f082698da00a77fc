/* What testing a file found. */
#ifndef GRUNDY_REPORT_ANSWERS_CHECK_H
#define GRUNDY_REPORT_ANSWERS_CHECK_H

#include "runtime/analysis/check/check.h"
#include "runtime/report/output.h"

void report_claim(Output *output, const ClaimResult *result);
/* The closing line about a file. */
void report_check(Output *output, const CheckResult *result);
void report_check_json(Output *output, const CheckResult *result);

#endif
