/* Work that nobody asked for, and whose failure must not spoil what was asked. */
#ifndef GRUNDY_BASE_AHEAD_H
#define GRUNDY_BASE_AHEAD_H

#include "runtime/base/pool.h"

/* Like context_attempt, but work that meets any limit other than that of time has also given up.
 * The system's refusal of memory passes through, or the answer would depend on luck. */
Attempt attempt_ahead(Context *context, int64_t work, Task task, void *data);

#endif
