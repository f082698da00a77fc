/* One line on standard error that says how long work is going. It allocates nothing and never
 * fails, because it is drawn from the middle of any computation. */
#ifndef GRUNDY_CLI_PROGRESS_H
#define GRUNDY_CLI_PROGRESS_H

#include "runtime/base/context.h"

typedef struct {
    double started;
    double quiet_since; /* the last drawing or other output */
    bool is_visible;
    Progress seen; /* at the last sample */
    double seen_at;
    double rate; /* units a second, smoothed; 0 when unknown */
} ProgressBar;

/* Has the budget's work shown on the bar. */
void progress_start(ProgressBar *bar, Budget *budget);

/* Wipes the bar, before anything else is printed. */
void progress_clear(ProgressBar *bar);

#endif
