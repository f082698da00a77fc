#include "runtime/clients/cli/command.h"

#include <string.h>

static const Command *const commands[] = {
    &solve_command, &table_command, &period_command, &sweep_command,    &guess_command,
    &plot_command,  &eval_command,  &check_command,  &compile_command,  &explain_command,
    &graph_command, &play_command,  &repl_command,   &examples_command, &help_command,
};

const Command *command_at(size_t index) {
    return index < COUNT_OF(commands) ? commands[index] : NULL;
}

const Command *command_find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(name, commands[i]->name) == 0) {
            return commands[i];
        }
    }
    return NULL;
}

void command_offer_names(Spelling *spelling) {
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        spelling_offer(spelling, commands[i]->name);
    }
}
