/* From a command line to a command, and from its end to a status. The program and the playground
 * both come in here. Only invoke_run fails: otherwise errors are reported, and kept in app->status.
 */
#ifndef GRUNDY_CLI_INVOKE_H
#define GRUNDY_CLI_INVOKE_H

#include "runtime/clients/cli/command.h"

/* The App points into itself, so it must not be moved afterwards. Returns false, having said so, if
 * there is no memory even to begin. */
bool invoke_begin(App *app);

/* The words follow the program's name, and must last until invoke_end. */
void invoke_command(App *app, int word_count, char **words);

/* Whether the command has left a dialogue, which waits for a line. */
static inline bool invoke_is_listening(const App *app) {
    return app->dialogue.hear != NULL;
}

/* Hands it one. The line need not outlast the call. */
void invoke_hear(App *app, const Source *line);

/* Calls its `pause`, `cancel` or `finish`; accepts NULL. */
void invoke_tell(App *app, Task event);

Status invoke_end(App *app);

/* Runs a command under app->options, whose arguments no longer include its name. */
void invoke_run(App *app, const Command *command);

#endif
