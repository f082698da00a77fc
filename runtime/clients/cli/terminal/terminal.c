#include "runtime/clients/cli/terminal/terminal.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

/* A signal handler takes no argument of ours, so these globals cannot be avoided. */
static atomic_int *interrupt_flag;
static atomic_int is_terminated;

static void note_interrupt(int signal_number) {
    is_terminated |= signal_number == SIGTERM;
    *interrupt_flag = 1;
}

bool terminal_is_terminated(void) {
    return is_terminated;
}

void terminal_catch_interrupts(Budget *budget) {
    interrupt_flag = &budget->interrupted;
    struct sigaction action = {.sa_handler = note_interrupt};
    sigemptyset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_IGN); /* so that a file that grows too large is a failed write */
}

bool terminal_is_screen(int descriptor) {
    const char *type = getenv("TERM");
    return isatty(descriptor) && (type == NULL || strcmp(type, "dumb") != 0);
}

static bool wants_colour(int descriptor) {
    const char *no_colour = getenv("NO_COLOR");
    return (no_colour == NULL || *no_colour == '\0') && terminal_is_screen(descriptor);
}

typedef struct {
    struct sigaction action;
    struct itimerval timer;
} Alarm;

static void note_nothing(int signal_number) {
    (void)signal_number;
}

/* Breaks off a waiting call five times a second: standard output is shared with other programs, so
 * it cannot be made non-blocking. Returns the alarm that was set before. */
static Alarm start_alarm(void) {
    Alarm old;
    struct sigaction action = {.sa_handler = note_nothing};
    sigemptyset(&action.sa_mask);
    sigaction(SIGALRM, &action, &old.action);
    struct timeval interval = {.tv_usec = 200000};
    setitimer(ITIMER_REAL, &(struct itimerval){interval, interval}, &old.timer);
    return old;
}

static void restore_alarm(const Alarm *old) {
    setitimer(ITIMER_REAL, &old->timer, NULL);
    sigaction(SIGALRM, &old->action, NULL);
}

static int write_until_stopped(const Terminal *terminal, int descriptor, const char *bytes,
                               size_t length) {
    while (length > 0) {
        ssize_t written = write(descriptor, bytes, length);
        if (written < 0 && errno == EAGAIN &&
            poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1) > 0) {
            continue;
        }
        if (written < 0 && errno != EINTR) {
            return errno;
        }
        if (written > 0) {
            bytes += written;
            length -= (size_t)written;
        }
        if (length > 0 && (terminal->is_stopping || budget_says_stop(terminal->context->budget))) {
            return EINTR;
        }
    }
    return 0;
}

/* Returns 0, or the errno that stopped it. Ctrl-C and --time end a write that nobody is reading. */
static int write_all(const Terminal *terminal, int descriptor, const char *bytes, size_t length) {
    const Budget *budget = terminal->context->budget;
    bool may_stop = terminal->is_stopping || budget->time_limit > 0 || budget_says_stop(budget);
    if (!may_stop || interrupt_flag == NULL) { /* the playground has no signals */
        return write_until_stopped(terminal, descriptor, bytes, length);
    }
    Alarm old = start_alarm();
    int problem = write_until_stopped(terminal, descriptor, bytes, length);
    restore_alarm(&old);
    return problem;
}

static void write_results(void *data, const char *bytes, size_t length) {
    Terminal *terminal = data;
    if (terminal->is_broken) {
        return;
    }
    progress_clear(&terminal->bar);
    int problem = write_all(terminal, STDOUT_FILENO, bytes, length);
    if (problem == EPIPE) {
        _exit(128 + SIGPIPE);
    }
    terminal->is_broken = problem != 0;
    if (problem != 0 && !(problem == EINTR && terminal->is_stopping)) {
        context_poll(terminal->context);
        fail(terminal->context, NULL, "cannot write the output: %s", strerror(problem));
    }
}

static void write_messages(void *data, const char *bytes, size_t length) {
    Terminal *terminal = data;
    progress_clear(&terminal->bar);
    write_all(terminal, STDERR_FILENO, bytes, length);
}

Output terminal_results(Terminal *terminal, Pool *pool) {
    return (Output){.text = text_new(pool),
                    .has_colour = wants_colour(STDOUT_FILENO),
                    .sink = write_results,
                    .sink_data = terminal};
}

Output terminal_messages(Terminal *terminal, Pool *pool) {
    return (Output){.text = text_new(pool),
                    .has_colour = wants_colour(STDERR_FILENO),
                    .sink = write_messages,
                    .sink_data = terminal};
}
