/* Resumes work from a file, and keeps the file up to date.
 *
 * Each function runs a task, under the checkpoint unless `path` is NULL; the study must then have
 * taken a copy. What is known is saved however the task ends. A save that fails is a warning, and
 * spoils no answer; with `must_save`, the last is an error and sets the status. */
#ifndef GRUNDY_ANALYSIS_CHECKPOINT_CHECKPOINT_H
#define GRUNDY_ANALYSIS_CHECKPOINT_CHECKPOINT_H

#include "runtime/analysis/table/rows.h"

/* For a task about these rows. */
void checkpoint_run(Rows *rows, const char *path, bool must_save, Task task, void *data);

/* For a task about this game. */
void checkpoint_run_game(Study *study, Value game, const char *path, bool must_save, Task task,
                         void *data);

#endif
