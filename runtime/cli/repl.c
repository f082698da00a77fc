/* grundy repl */

#include "runtime/cli/command.h"

static void run(App *app) {
    fail(&app->context, NULL, "`grundy repl` is not built yet");
}

const Command repl_command = {
    .name = "repl",
    .arguments = "[GAME]",
    .summary = "Type statements and queries, and see the answers.",
    .details = "Examples:\n  grundy repl nim\n",
    .run = run,
};
