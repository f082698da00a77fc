/* Standard output and standard error, and the progress bar that shares the screen with them. */
#ifndef GRUNDY_CLI_TERMINAL_H
#define GRUNDY_CLI_TERMINAL_H

#include "runtime/clients/cli/terminal/progress.h"
#include "runtime/report/output.h"

typedef struct {
    Context *context;
    ProgressBar bar;
    bool is_broken;   /* a write to standard output failed, and the rest is dropped */
    bool is_stopping; /* the limits are lifted to say that one was met, not to wait for a reader */
} Terminal;

/* A write that fails is an error. A closed pipe ends the program quietly. */
Output terminal_results(Terminal *terminal, Pool *pool);
Output terminal_messages(Terminal *terminal, Pool *pool);

/* Whether the descriptor is a terminal that understands escape codes. */
bool terminal_is_screen(int descriptor);

/* Makes Ctrl-C set budget->interrupted, and break off a read that is waiting. */
void terminal_catch_interrupts(Budget *budget);

/* Whether SIGTERM has come. It interrupts as Ctrl-C does, but also ends a dialogue. */
bool terminal_is_terminated(void);

#endif
