/* A brief search for a period, for laying out a table or a picture. */
#ifndef GRUNDY_ANALYSIS_PERIOD_BRIEF_PERIOD_H
#define GRUNDY_ANALYSIS_PERIOD_BRIEF_PERIOD_H

#include "runtime/analysis/table/rows.h"

/* The status is PERIOD_NONE if the rows are not a sequence, or if about `work` units are not
 * enough. A conjecture holds for all of the rows. */
PeriodReport brief_period(const Rows *rows, int64_t work);

#endif
