/* A command is one file that defines one of these; command.c lists them. */
#ifndef GRUNDY_CLI_COMMAND_H
#define GRUNDY_CLI_COMMAND_H

#include "runtime/api/app.h"

typedef struct {
    const char *name;      /* "" for the first look */
    const char *arguments; /* as the usage line shows them */
    const char *summary;   /* one line */
    const char *details;   /* paragraphs, and then examples */
    OptionSet options;     /* besides the common ones */
    size_t least_arguments;
    void (*run)(App *app);
} Command;

extern const Command look_command, solve_command, table_command, period_command, eval_command,
    sweep_command, guess_command, plot_command, check_command, compile_command, examples_command,
    explain_command, graph_command, play_command, repl_command, help_command;

/* The named commands, in the order of the help; NULL past the last. */
const Command *command_at(size_t index);

/* NULL if there is none of that name. */
const Command *command_find(const char *name);
void command_offer_names(Spelling *spelling);

/* With NULL, the help for the whole program. */
void help_print(Output *output, const Command *command);
/* The help for a command, an option or anything else in the manual. Fails if there is none. */
void help_print_topic(Output *output, const char *topic);

#endif
