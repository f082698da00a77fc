/* grundy graph */

#include "runtime/cli/command.h"

static void run(App *app) {
    fail(&app->context, NULL, "`grundy graph` is not built yet");
}

const Command graph_command = {
    .name = "graph",
    .arguments = "GAME [POSITION...]",
    .summary = "Draw the positions that can be reached, or list their moves.",
    .details = "Examples:\n  grundy graph nim\n",
    .run = run,
};
