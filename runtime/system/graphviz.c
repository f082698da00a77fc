#include "runtime/system/graphviz.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { PAUSE_MILLISECONDS = 10, CHUNK_SIZE = 1 << 14, COMPLAINT_SIZE = 300 };

static const char without_graphviz[] = "DOT and CSV do not need Graphviz";

/* Its input and its complaints go through files, so that only one pipe has to be kept moving. */
typedef struct {
    Context *context;
    const Text *source;
    const char *type;
    Text picture;
    FILE *input, *complaints;
    int pipe_ends[2];
    pid_t child; /* 0 unless it has yet to be waited for */
    int status;
} DotRun;

static void open_streams(DotRun *job) {
    size_t length = job->source->bytes.count;
    job->input = tmpfile();
    job->complaints = job->input != NULL ? tmpfile() : NULL;
    if (job->complaints == NULL ||
        fwrite(job->source->bytes.items, 1, length, job->input) != length ||
        fseek(job->input, 0, SEEK_SET) != 0 || pipe(job->pipe_ends) != 0) {
        fail(job->context, without_graphviz, "cannot make a temporary file for Graphviz: %s",
             strerror(errno));
    }
    for (int i = 0; i < 2; i++) {
        fcntl(job->pipe_ends[i], F_SETFD, FD_CLOEXEC); /* another thread may start a program */
    }
}

static void start(DotRun *job) {
    char *words[] = {"dot", pool_printf(job->picture.pool, "-T%s", job->type), NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(job->input), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, job->pipe_ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(job->complaints), STDERR_FILENO);
    pid_t child = 0;
    int problem = posix_spawnp(&child, words[0], &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (problem != 0) {
        fail(
            job->context,
            "install Graphviz (`apt install graphviz`, `brew install graphviz`), or write FILE.dot",
            "a .%s file is drawn by Graphviz's `dot`, which %s%s", job->type,
            problem == ENOENT ? "is not on the PATH" : "cannot be run: ",
            problem == ENOENT ? "" : strerror(problem));
    }
    job->child = child;
    close(job->pipe_ends[1]);
    job->pipe_ends[1] = -1;
}

static void read_picture(DotRun *job) {
    struct pollfd watched = {.fd = job->pipe_ends[0], .events = POLLIN};
    for (;;) {
        context_poll(job->context);
        if (poll(&watched, 1, PAUSE_MILLISECONDS) <= 0) {
            continue;
        }
        char chunk[CHUNK_SIZE];
        ssize_t length = read(watched.fd, chunk, sizeof chunk);
        if (length == 0) {
            return;
        }
        if (length > 0) {
            text_add_bytes(&job->picture, chunk, (size_t)length);
        } else if (errno != EINTR) {
            fail(job->context, without_graphviz, "cannot read from Graphviz: %s", strerror(errno));
        }
    }
}

/* If the process ignores SIGCHLD, the exit status is lost, and any complaint counts as failure. */
static void await_exit(DotRun *job) {
    pid_t ended = 0;
    while ((ended = waitpid(job->child, &job->status, WNOHANG)) == 0) {
        context_poll(job->context);
        poll(NULL, 0, PAUSE_MILLISECONDS);
    }
    if (ended < 0) {
        job->status = lseek(fileno(job->complaints), 0, SEEK_END) > 0;
    }
    job->child = 0;
    context_poll(job->context); /* Ctrl-C ends `dot` too, which is then not at fault */
}

_Noreturn static void report_failure(const DotRun *job) {
    char complaint[COMPLAINT_SIZE] = "";
    rewind(job->complaints);
    if (fgets(complaint, sizeof complaint, job->complaints) == NULL || complaint[0] == '\n') {
        bool was_killed = WIFSIGNALED(job->status);
        snprintf(complaint, sizeof complaint, "it ended with %s %d",
                 was_killed ? "signal" : "status",
                 was_killed ? WTERMSIG(job->status) : WEXITSTATUS(job->status));
    }
    fail(job->context, "try a smaller graph or another type of file; a .dot file needs no Graphviz",
         "Graphviz's `dot` made no picture: %.*s", (int)strcspn(complaint, "\r\n"), complaint);
}

static void render(void *data) {
    DotRun *job = data;
    open_streams(job);
    start(job);
    read_picture(job);
    await_exit(job);
    if (job->status != 0 || job->picture.bytes.count == 0) {
        report_failure(job);
    }
}

static void clean_up(const DotRun *job) {
    if (job->child != 0) {
        kill(job->child, SIGKILL);
        waitpid(job->child, NULL, 0);
    }
    FILE *files[] = {job->input, job->complaints};
    for (int i = 0; i < 2; i++) {
        if (files[i] != NULL) {
            fclose(files[i]);
        }
        if (job->pipe_ends[i] >= 0) {
            close(job->pipe_ends[i]);
        }
    }
}

Text graphviz_render(Pool *pool, const Text *source, const char *type) {
    DotRun job = {pool_context(pool), source, type, text_new(pool), .pipe_ends = {-1, -1}};
    job.context->progress = (Progress){0};
    bool is_done = context_try(job.context, render, &job);
    clean_up(&job);
    if (!is_done) {
        context_rethrow(job.context);
    }
    return job.picture;
}
