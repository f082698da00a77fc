/* Resumes a sequence from a file, and keeps the file up to date. */
#ifndef GRUNDY_ANALYSIS_PERIOD_CHECKPOINT_H
#define GRUNDY_ANALYSIS_PERIOD_CHECKPOINT_H

#include "runtime/analysis/table/rows.h"

/* Runs a task about these rows, under the checkpoint unless `path` is NULL; the study must then
 * have taken a copy. The values are saved however the task ends. A save that fails is a warning,
 * and spoils no answer; with `must_save`, the last is an error and sets the status. */
void checkpoint_run(Rows *rows, const char *path, bool must_save, Task task, void *data);

#endif
