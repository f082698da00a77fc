#include "runtime/solve/replay.h"

#include <stdio.h>
#include <string.h>

enum { REPLAY_WORK = 30000000 };

static const char TWINS_NOTE[] =
    "a board here may be shifted, flipped or turned, and a graph may have its vertices renamed";

static void add_note(Error *error) {
    size_t room = sizeof error->detail - sizeof TWINS_NOTE - 2;
    size_t length = strlen(error->detail);
    length = length < room ? length : 0;
    snprintf(error->detail + length, sizeof error->detail - length, "%s%s", length > 0 ? "; " : "",
             TWINS_NOTE);
}

void replay_on_failure(Solver *solver, Task task, void *data) {
    Context *context = solver->context;
    solver->has_twins = false; /* for the questions that the task asks in turn */
    bool finished = context_try(context, task, data);
    Attempt again = ATTEMPT_GAVE_UP;
    if (!finished && context->error.kind == ERROR_INPUT && context->error.span.source != NULL) {
        Error error = context->error;
        solver->store->is_literal = true;
        bool has_ended = context_try_attempt(context, REPLAY_WORK, task, data, &again);
        solver->store->is_literal = false;
        if (has_ended ? again != ATTEMPT_FAILED : context->error.kind != ERROR_INTERRUPTED) {
            add_note(&error);
            context->error = error;
        }
    }
    solver->has_twins = true;
    if (!finished) {
        context_rethrow(context);
    }
}
