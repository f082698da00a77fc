#include "runtime/base/context.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "runtime/base/wording.h"

struct Trap {
    jmp_buf jump;
    Trap *outer;
    bool was_suspicious;
};

double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* Only a poll moves the next one on, so no run of short attempts can put it off. */
static void refuel(Context *context) {
    int64_t done = context_work_done(context);
    context->work =
        context->work_limit < context->next_poll ? context->work_limit : context->next_poll;
    context->fuel = context->work - done;
}

void context_init(Context *context, Budget *budget) {
    *context = (Context){.budget = budget, .work_limit = INT64_MAX, .next_poll = POLL_INTERVAL};
    refuel(context);
}

static void leave_trap(Context *context, const Trap *trap) {
    context->trap = trap->outer;
    if (!trap->was_suspicious) {
        context->suspicion[0] = '\0';
    }
}

bool context_try(Context *context, Task task, void *data) {
    Trap trap;
    trap.outer = context->trap;
    trap.was_suspicious = context->suspicion[0] != '\0';
    context->trap = &trap;
    if (setjmp(trap.jump) != 0) {
        leave_trap(context, &trap);
        return false;
    }
    task(data);
    leave_trap(context, &trap);
    return true;
}

bool context_try_unlimited(Context *context, Task task, void *data) {
    Budget *budget = context->budget;
    size_t memory_limit = budget->memory_limit;
    double time_limit = budget->time_limit;
    void (*show_progress)(void *, const Progress *) = budget->show_progress;
    int was_interrupted = atomic_exchange(&budget->interrupted, 0);
    Error error = context->error;
    budget->memory_limit = 0;
    budget->time_limit = 0;
    budget->show_progress = NULL;
    bool is_done = context_try(context, task, data);
    context->error = error;
    budget->memory_limit = memory_limit;
    budget->time_limit = time_limit;
    budget->show_progress = show_progress;
    atomic_fetch_or(&budget->interrupted, was_interrupted);
    return is_done;
}

bool context_try_attempt(Context *context, int64_t work, Task task, void *data, Attempt *result) {
    int64_t outer_limit = context->work_limit;
    int64_t done = context_work_done(context);
    if (work < outer_limit - done) {
        context->work_limit = done + work;
    }
    refuel(context);
    bool finished = context_try(context, task, data);
    context->work_limit = outer_limit;
    refuel(context);
    if (finished || context->error.kind == ERROR_INPUT) {
        *result = finished ? ATTEMPT_DONE : ATTEMPT_FAILED;
        return true;
    }
    if (context->error.kind != ERROR_GAVE_UP || context_work_done(context) > outer_limit) {
        return false;
    }
    *result = ATTEMPT_GAVE_UP;
    return true;
}

Attempt context_attempt(Context *context, int64_t work, Task task, void *data) {
    Attempt result = ATTEMPT_DONE;
    if (!context_try_attempt(context, work, task, data, &result)) {
        context_rethrow(context);
    }
    return result;
}

bool context_finishes(Context *context, int64_t work, Task task, void *data) {
    Attempt result = context_attempt(context, work, task, data);
    if (result == ATTEMPT_FAILED) {
        context_rethrow(context);
    }
    return result == ATTEMPT_DONE;
}

_Noreturn void context_rethrow(Context *context) {
    longjmp(context->trap->jump, 1);
}

/* Fills a fresh Error first: the arguments may point into the previous one. */
static void record(Context *context, grundy_status code, Span span, const char *hint,
                   const char *format, va_list arguments) {
    Error error = {code >= GRUNDY_LIMIT ? ERROR_LIMIT : ERROR_INPUT, code, .span = span};
    vsnprintf(error.message, sizeof error.message, format, arguments);
    snprintf(error.hint, sizeof error.hint, "%s", hint ? hint : "");
    context->error = error;
}

_Noreturn void fail_at(Context *context, Span span, const char *hint, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    record(context, GRUNDY_BAD_INPUT, span, hint, format, arguments);
    va_end(arguments);
    context_rethrow(context);
}

_Noreturn void fail(Context *context, const char *hint, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    record(context, GRUNDY_BAD_INPUT, NO_SPAN, hint, format, arguments);
    va_end(arguments);
    context_rethrow(context);
}

_Noreturn void fail_overflow(Context *context, const char *what) {
    context->error = (Error){.kind = ERROR_INPUT,
                             .code = GRUNDY_OVERFLOW,
                             .hint = "numbers run from -2**63 to 2**63 - 1; keep them smaller"};
    snprintf(context->error.message, ERROR_TEXT_SIZE, "overflow: %s does not fit in 64 bits", what);
    context_rethrow(context);
}

_Noreturn void fail_limit(Context *context, const char *hint, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    record(context, GRUNDY_LIMIT, NO_SPAN, hint, format, arguments);
    va_end(arguments);
    context_rethrow(context);
}

_Noreturn void fail_with(Context *context, grundy_status code, const char *hint, const char *format,
                         ...) {
    va_list arguments;
    va_start(arguments, format);
    record(context, code, NO_SPAN, hint, format, arguments);
    va_end(arguments);
    char *message = context->error.message;
    size_t used = strlen(message);
    if (code > GRUNDY_LIMIT && context->suspicion[0] != '\0') {
        snprintf(message + used, ERROR_TEXT_SIZE - used, ": %s", context->suspicion);
    }
    context_rethrow(context);
}

void context_suspect(Context *context, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context->suspicion, sizeof context->suspicion, format, arguments);
    va_end(arguments);
}

void context_stop_runaway(Context *context, Span span, const char *hint) {
    if (context->budget->is_patient) {
        return;
    }
    context->error = (Error){ERROR_LIMIT, GRUNDY_ENDLESS, .span = span};
    snprintf(context->error.message, ERROR_TEXT_SIZE, "%s", context->suspicion);
    snprintf(context->error.hint, ERROR_TEXT_SIZE, "%s%s", hint,
             SENTENCE(context, "[[; if it does end, {patient} goes on]]"));
    context_rethrow(context);
}

static bool is_late(const Budget *budget) {
    return budget->time_limit > 0 && clock_seconds() - budget->started > budget->time_limit;
}

bool budget_says_stop(const Budget *budget) {
    return atomic_load(&budget->interrupted) || is_late(budget);
}

void context_heed(Context *context) {
    const Budget *budget = context->budget;
    if (budget->show_progress != NULL) {
        budget->show_progress(budget->progress_data, &context->progress);
    }
    if (atomic_load(&budget->interrupted)) {
        context->error = (Error){ERROR_INTERRUPTED, GRUNDY_CANCELLED, .message = "interrupted"};
        context_rethrow(context);
    }
    if (is_late(budget)) {
        Wording time = wording_of(context, "time", "SECONDS");
        char hint[ERROR_TEXT_SIZE];
        snprintf(hint, sizeof hint, time.is_offered ? "raise it with %s" : "ask for less",
                 time.text);
        fail_with(context, GRUNDY_TIME_LIMIT, hint, "the time limit of %g s was reached",
                  budget->time_limit);
    }
}

void context_recount_slowly(Context *context, int64_t done) {
    context->fuel = context->work - done;
    context->next_poll =
        context->next_poll < done + POLL_INTERVAL ? context->next_poll : done + POLL_INTERVAL;
    refuel(context);
    context_spend(context, 0);
}

void context_poll(Context *context) {
    context->next_poll = context_work_done(context) + POLL_INTERVAL;
    refuel(context);
    context_heed(context);
    if (context->fuel < 0) {
        context->error = (Error){.kind = ERROR_GAVE_UP, .message = "gave up"};
        context_rethrow(context);
    }
    if (context->watcher.look != NULL) {
        context->watcher.look(context->watcher.data);
    }
}
