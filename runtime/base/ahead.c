#include "runtime/base/ahead.h"

Attempt attempt_ahead(Context *context, int64_t work, Task task, void *data) {
    Attempt result = ATTEMPT_GAVE_UP;
    if (!context_try_attempt(context, work, task, data, &result)) {
        if (context->error.kind != ERROR_LIMIT || context->error.code == GRUNDY_NO_MEMORY ||
            context->error.code == GRUNDY_TIME_LIMIT) {
            context_rethrow(context);
        }
        context_poll(context); /* the time limit is no reason to carry on */
    }
    return result;
}
