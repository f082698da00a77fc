#include "runtime/clients/cli/terminal/console.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "runtime/clients/cli/terminal/console_editor.h"

/* The time limit is for each reply, since a person may think for as long as they like. */
static void tell(Client *client, void (*event)(void *data)) {
    if (event != NULL) {
        client_set_limits(client);
        event(client->dialogue.data);
        progress_clear(&client->terminal.bar);
    }
}

static void hear(Client *client, const char *line, size_t length) {
    client_set_limits(client);
    if (!client->dialogue.hear(client->dialogue.data, line, length)) {
        client->dialogue.hear = NULL;
    }
    progress_clear(&client->terminal.bar);
}

/* Ctrl-C is spent on the work that it stopped. SIGTERM is not. */
static bool may_go_on(Client *client) {
    terminal_take_interrupt();
    return client->dialogue.hear != NULL && !client->terminal.is_broken &&
           !terminal_is_terminated();
}

static bool may_wait(Client *client) {
    if (may_go_on(client) &&
        poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, 0) <= 0) {
        tell(client, client->dialogue.pause);
    }
    return may_go_on(client);
}

/* Returns whether the dialogue outlives the end of the input. */
static bool finish(Client *client) {
    bool is_nested = client->dialogue.is_nested;
    tell(client, client->dialogue.finish);
    return is_nested;
}

static void converse_at_terminal(Client *client) {
    Editor *editor = editor_open(&client->dialogue);
    while (may_wait(client)) {
        const char *line = editor_read(editor);
        if (line != NULL) {
            client->line_number++;
            hear(client, line, strlen(line));
        } else if (terminal_take_interrupt()) {
            tell(client, client->dialogue.cancel);
        } else if (!finish(client)) {
            break;
        }
    }
    editor_close(editor);
}

typedef struct {
    Client *client;
    Scratch scratch;
    Buffer line;   /* so far */
    bool has_left; /* before the end of the input */
} Pipe;

/* The library writes what it has decoded whenever it is about to wait for more. */
static int take_lines(void *data, const char *bytes, size_t length, bool is_remark) {
    (void)is_remark;
    Pipe *pipe = data;
    Client *client = pipe->client;
    for (const char *end; (end = memchr(bytes, '\n', length)) != NULL && may_go_on(client);) {
        buffer_add(&pipe->scratch, &pipe->line, bytes, (size_t)(end - bytes));
        client->line_number++;
        if (pipe->line.length > 0) {
            hear(client, pipe->line.bytes, pipe->line.length);
        }
        pipe->line.length = 0;
        length -= (size_t)(end + 1 - bytes);
        bytes = end + 1;
    }
    buffer_add(&pipe->scratch, &pipe->line, bytes, length);
    pipe->has_left = !may_wait(client);
    return pipe->has_left ? ECANCELED : 0;
}

/* A game of its own does the reading, so that no limit applies, and the dialogue's stays free. */
static void converse_by_pipe(Client *client) {
    Pipe pipe = {.client = client};
    grundy_game *reader = new_silent_game();
    terminal_guard_reader(reader);
    pipe.has_left = !may_wait(client);
    if (!pipe.has_left &&
        grundy_tell(reader, "lines", NULL, "text", take_lines, &pipe) == GRUNDY_OK) {
        while (may_go_on(client) && finish(client)) {
        }
    } else if (!pipe.has_left) {
        client_report(client, grundy_error(reader));
    }
    terminal_guard_reader(NULL);
    grundy_free(reader);
    scratch_free(&pipe.scratch);
}

void console_converse(Client *client) {
    client->is_attended = isatty(STDIN_FILENO) && (isatty(STDOUT_FILENO) || isatty(STDERR_FILENO));
    (client->is_attended ? converse_at_terminal : converse_by_pipe)(client);
    client_set_status(client, terminal_is_terminated() ? STATUS_INTERRUPTED : STATUS_ANSWERED);
}
