/* --checkpoint FILE: resumes a sequence from the file, and keeps the file up to date. */
#ifndef GRUNDY_CLI_CHECKPOINT_H
#define GRUNDY_CLI_CHECKPOINT_H

#include "runtime/analysis/table/rows.h"

/* Runs a task about these rows, under the checkpoint if there is one. The values are saved however
 * the task ends. A save that fails is reported, and sets the status, but spoils no answer. */
void checkpoint_run(Rows *rows, Task task, void *data);

#endif
