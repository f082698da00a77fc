/* Limits and failure. Errors unwind by longjmp, so ordinary code never checks a status; the price
 * is that whatever must be freed has to live in a Pool, and whatever must be undone needs a
 * context_try around it. A Context belongs to one thread; a Budget may be shared by several. */
#ifndef GRUNDY_BASE_CONTEXT_H
#define GRUNDY_BASE_CONTEXT_H

#include <stdatomic.h>

#include "grundy.h"
#include "runtime/base/source.h"

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* How far the current piece of long work has come. */
typedef struct {
    const char *unit; /* "heaps", "positions"; NULL when nothing has been said */
    int64_t done;
    int64_t total; /* 0 when unknown */
} Progress;

/* How far a search has got with the moves of one position. */
typedef struct {
    int64_t move, count; /* the first counts from 1, and is 0 if there is nothing to say */
} SearchTurn;

enum { TURNS_SHOWN = 3 };

typedef struct {
    size_t memory_limit;    /* bytes; 0 for none */
    double time_limit;      /* seconds after `started`; 0 for none */
    double started;         /* by clock_seconds() */
    bool is_patient;        /* goes on with work that looks endless */
    atomic_int interrupted; /* may be set by a signal handler, or by another thread */
    atomic_size_t memory_used, memory_peak;
    /* Called now and then from inside long work, on the thread that does it. May be NULL. */
    void (*show_progress)(void *data, const Progress *progress);
    void *progress_data;
    grundy_wording_fn word; /* see wording.h; may be NULL */
    void *word_data;
} Budget;

typedef enum {
    ERROR_INPUT,       /* the user's file, query or options are at fault */
    ERROR_REPORTED,    /* the same, and the list of diagnostics already says how */
    ERROR_LIMIT,       /* time, memory or size */
    ERROR_INTERRUPTED, /* Ctrl-C */
    ERROR_GAVE_UP,     /* the allowance of a context_attempt ran out; never reaches a user */
} ErrorKind;

enum { ERROR_TEXT_SIZE = 1024 };

/* Fixed buffers, because running out of memory must be reportable. Empty strings mean "none". */
typedef struct {
    ErrorKind kind;
    grundy_status code; /* what a client is told */
    Span span;
    char message[ERROR_TEXT_SIZE];
    char hint[ERROR_TEXT_SIZE];
    char detail[ERROR_TEXT_SIZE];
} Error;

/* Its strings point into `error`. */
static inline Diagnostic diagnostic_of_error(const Error *error) {
    return (Diagnostic){.span = error->span,
                        .message = error->message,
                        .hint = error->hint[0] ? error->hint : NULL,
                        .detail = error->detail[0] ? error->detail : NULL};
}

/* About half a millisecond of work. */
enum { POLL_INTERVAL = 50000 };

typedef struct Trap Trap;

/* Is called by context_poll, unless `look` is NULL, and may fail. */
typedef struct {
    void (*look)(void *data);
    void *data;
} Watcher;

typedef struct {
    Budget *budget;
    Trap *trap;
    Error error; /* the latest failure */
    Progress progress;
    SearchTurn turns[TURNS_SHOWN]; /* of the first positions on a search's path */
    int64_t fuel;                  /* work that may be done before the limits are looked at again */
    int64_t work;                  /* all work so far, plus `fuel` */
    int64_t work_limit;            /* where the innermost attempt gives up */
    int64_t next_poll; /* where the limits are next looked at, unless that comes sooner */
    Watcher watcher;
    char suspicion[ERROR_TEXT_SIZE / 2]; /* see context_suspect */
} Context;

typedef void (*Task)(void *data);

double clock_seconds(void);

void context_init(Context *context, Budget *budget);

/* Runs the task. Returns false if it failed, with the reason in context->error. */
bool context_try(Context *context, Task task, void *data);

/* The same with no limit of time or memory, and deaf to interruption: for saying that one was met.
 * It leaves context->error as it was. */
bool context_try_unlimited(Context *context, Task task, void *data);

typedef enum { ATTEMPT_DONE, ATTEMPT_GAVE_UP, ATTEMPT_FAILED } Attempt;

/* Runs the task for at most about `work` units. Running out, and an ERROR_INPUT, are returned;
 * other failures pass through. Work, unlike time, gives the same result on every run. */
Attempt context_attempt(Context *context, int64_t work, Task task, void *data);

/* The same, but returns false for any other failure, leaving *result as it was. */
bool context_try_attempt(Context *context, int64_t work, Task task, void *data, Attempt *result);

/* As context_attempt, but every failure passes through. Returns false if the work ran out. */
bool context_finishes(Context *context, int64_t work, Task task, void *data);

/* Fails with a message and the cure; `hint` may be NULL. */
_Noreturn void fail_at(Context *context, Span span, const char *hint, const char *format, ...)
    PRINTF_LIKE(4);
_Noreturn void fail(Context *context, const char *hint, const char *format, ...) PRINTF_LIKE(3);
/* `what` is the calculation. */
_Noreturn void fail_overflow(Context *context, const char *what);
_Noreturn void fail_limit(Context *context, const char *hint, const char *format, ...)
    PRINTF_LIKE(3);
/* With a particular code. If that is for time or memory, the message names any suspicion too. */
_Noreturn void fail_with(Context *context, grundy_status code, const char *hint, const char *format,
                         ...) PRINTF_LIKE(4);

/* Says what looks endless about the work in hand, as a clause, until the innermost context_try
 * ends. If the limit of time or memory is met meanwhile, its message names this cause. */
void context_suspect(Context *context, const char *format, ...) PRINTF_LIKE(2);

/* Fails with that clause, unless the budget is patient. The hint goes on to say how to make it so.
 */
void context_stop_runaway(Context *context, Span span, const char *hint);

/* Fails again with whatever context->error now holds. Like every failure, it needs a context_try
 * around it: each function of grundy.h begins with one. */
_Noreturn void context_rethrow(Context *context);

/* Whether the user has interrupted, or time is up. */
bool budget_says_stop(const Budget *budget);

/* Fails if time is up or the user has interrupted; shows progress. */
void context_poll(Context *context);

/* The same, but apart from the count of work. */
void context_heed(Context *context);

enum { HEED_INTERVAL = 1 << 16 };

/* For each turn of a pass over data, which may fill the memory, whose work is counted elsewhere. */
#define HEED_LIMITS(context, turn)                                                                 \
    (UNLIKELY(((turn) & (HEED_INTERVAL - 1)) == HEED_INTERVAL - 1) ? context_heed(context)         \
                                                                   : (void)0)

/* Every loop that can run long counts its work here. A unit is about one move examined by the
 * general solver, some ten nanoseconds. */
static inline void context_spend(Context *context, int64_t work) {
    context->fuel -= work;
    if (UNLIKELY(context->fuel < 0)) {
        context_poll(context);
    }
}

void context_recount_slowly(Context *context, int64_t done);

/* Makes `done` the work so far, in place of what was counted, and looks at the limits if due. */
static inline void context_recount(Context *context, int64_t done) {
    context->fuel = context->work - done;
    if (UNLIKELY((uint64_t)context->fuel > POLL_INTERVAL || context->work > context->work_limit)) {
        context_recount_slowly(context, done);
    }
}

static inline int64_t context_work_done(const Context *context) {
    return context->work - context->fuel;
}

#endif
