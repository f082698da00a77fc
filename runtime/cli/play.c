/* grundy play */

#include "runtime/cli/command.h"

static void run(App *app) {
    fail(&app->context, NULL, "`grundy play` is not built yet");
}

const Command play_command = {
    .name = "play",
    .arguments = "GAME [POSITION...]",
    .summary = "Play against perfect play.",
    .details = "Examples:\n  grundy play nim\n",
    .run = run,
};
