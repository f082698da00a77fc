#include "runtime/clients/cli/invoke.h"
#include "runtime/clients/cli/terminal/console.h"

int main(int argc, char **argv) {
    App app;
    if (!invoke_begin(&app)) {
        return (int)invoke_end(&app);
    }
    terminal_catch_interrupts(&app.budget);
    invoke_command(&app, argc - 1, argv + 1);
    if (invoke_is_listening(&app)) {
        console_converse(&app);
    }
    return (int)invoke_end(&app);
}
