#include "runtime/clients/cli/command.h"
#include "runtime/clients/cli/terminal/console.h"

int main(int argc, char **argv) {
    Client client;
    client_begin(&client);
    terminal_catch_signals();
    command_line_run(&client, argc > 0 ? (size_t)argc - 1 : 0, (const char *const *)argv + 1);
    if (client.dialogue.hear != NULL) {
        console_converse(&client);
    }
    return (int)client_end(&client);
}
