#include "runtime/clients/cli/terminal/terminal.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

/* A signal handler takes no argument of ours, so these globals cannot be avoided. */
static grundy_game *_Atomic working_game;
static grundy_game *_Atomic reading_game;
static atomic_int is_interrupted;
static atomic_int is_terminated;

static void set_cancelled(grundy_game *game, bool is_wanted) {
    if (game != NULL) {
        grundy_cancel(game, is_wanted);
    }
}

static void note_interrupt(int signal_number) {
    is_terminated |= signal_number == SIGTERM;
    is_interrupted = true;
    set_cancelled(working_game, true);
    set_cancelled(reading_game, true);
}

void terminal_catch_signals(void) {
    struct sigaction action = {.sa_handler = note_interrupt};
    sigemptyset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_IGN); /* so that a file that grows too large is a failed write */
    signal(SIGCHLD, SIG_DFL); /* if our parent ignores it, the status of a child would be lost */
}

/* In this order, a signal that comes meanwhile is not lost. */
static void follow_interrupt(grundy_game *game) {
    set_cancelled(game, false);
    if (is_interrupted) {
        set_cancelled(game, true);
    }
}

void terminal_guard(grundy_game *game) {
    working_game = game;
    follow_interrupt(game);
}

void terminal_guard_reader(grundy_game *game) {
    reading_game = game;
    follow_interrupt(game);
}

bool terminal_is_interrupted(void) {
    return is_interrupted;
}

bool terminal_take_interrupt(void) {
    bool had_come = atomic_exchange(&is_interrupted, false);
    is_interrupted |= is_terminated;
    follow_interrupt(working_game);
    follow_interrupt(reading_game);
    return had_come;
}

bool terminal_is_terminated(void) {
    return is_terminated;
}

bool terminal_is_screen(int descriptor) {
    const char *type = getenv("TERM");
    return isatty(descriptor) && (type == NULL || strcmp(type, "dumb") != 0);
}

const char *terminal_format(int descriptor) {
    const char *no_colour = getenv("NO_COLOR");
    bool is_allowed = no_colour == NULL || *no_colour == '\0';
    return is_allowed && terminal_is_screen(descriptor) ? "ansi" : "text";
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

static bool is_late(const Terminal *terminal) {
    return terminal->deadline > 0 && seconds_now() > terminal->deadline;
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
        if (length > 0 && (is_interrupted || is_late(terminal))) {
            return EINTR;
        }
    }
    return 0;
}

/* Returns 0, or the errno that stopped it. Ctrl-C and --time end a write that nobody is reading. */
static int write_all(const Terminal *terminal, int descriptor, const char *bytes, size_t length) {
    if (!is_interrupted && terminal->deadline == 0) {
        return write_until_stopped(terminal, descriptor, bytes, length);
    }
    Alarm old = start_alarm();
    int problem = write_until_stopped(terminal, descriptor, bytes, length);
    restore_alarm(&old);
    return problem;
}

int terminal_write(void *data, const char *bytes, size_t length, bool is_remark) {
    Terminal *terminal = data;
    progress_clear(&terminal->bar);
    if (is_remark) {
        write_all(terminal, STDERR_FILENO, bytes, length);
        return 0;
    }
    if (terminal->capture != NULL) {
        buffer_add(terminal->capture_scratch, terminal->capture, bytes, length);
        return 0;
    }
    int problem = terminal->is_broken ? 0 : write_all(terminal, STDOUT_FILENO, bytes, length);
    if (problem == EPIPE) {
        _exit(128 + SIGPIPE);
    }
    terminal->is_broken |= problem != 0;
    return problem;
}
