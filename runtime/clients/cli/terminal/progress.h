/* One line on standard error that says how long work is going. It allocates nothing and never
 * fails, because it is drawn from the middle of any computation. */
#ifndef GRUNDY_CLIENTS_CLI_TERMINAL_PROGRESS_H
#define GRUNDY_CLIENTS_CLI_TERMINAL_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

#include "grundy.h"

typedef struct {
    const char *unit;
    int64_t done, total;
} ProgressLine;

typedef struct {
    const grundy_game *game; /* that is at work */
    double started;
    double quiet_since; /* the last drawing or other output */
    bool is_visible;
    ProgressLine seen; /* at the last sample */
    double seen_at;
    double rate; /* units a second, smoothed; 0 when unknown */
} ProgressBar;

double seconds_now(void);

/* A grundy_progress_fn, for a ProgressBar. */
bool progress_show(void *data, const char *unit, int64_t done, int64_t total);

/* Wipes the bar, before anything else is printed. */
void progress_clear(ProgressBar *bar);

#endif
