/* Standard output and standard error, the progress bar that shares the screen with them, and the
 * signals that stop the work. */
#ifndef GRUNDY_CLIENTS_CLI_TERMINAL_TERMINAL_H
#define GRUNDY_CLIENTS_CLI_TERMINAL_TERMINAL_H

#include <grundy.h>

#include "runtime/clients/cli/scratch.h"
#include "runtime/clients/cli/terminal/progress.h"

typedef struct {
    ProgressBar bar;
    double deadline; /* of --time, by seconds_now; 0 if there is none */
    bool is_broken;  /* a write to standard output failed, and the rest is dropped */
    /* If set, what is meant for standard output is gathered here instead. */
    Buffer *capture;
    Scratch *capture_scratch;
} Terminal;

/* A grundy_write_fn, for a Terminal. Remarks go to standard error. A closed pipe ends the program
 * quietly. */
int terminal_write(void *data, const char *bytes, size_t length, bool is_remark);

/* Whether the descriptor is a terminal that understands escape codes. */
bool terminal_is_screen(int descriptor);
/* "ansi" or "text". */
const char *terminal_format(int descriptor);

void terminal_catch_signals(void);
/* Has Ctrl-C and SIGTERM cancel this game, which may be NULL, from now on. */
void terminal_guard(grundy_game *game);
/* And this one too, which reads a dialogue's lines. */
void terminal_guard_reader(grundy_game *game);

bool terminal_is_interrupted(void);
/* Returns whether Ctrl-C had come, and takes it back, so that the games can be used again. */
bool terminal_take_interrupt(void);
/* Whether SIGTERM has come. It interrupts as Ctrl-C does, but also ends a dialogue. */
bool terminal_is_terminated(void);

#endif
