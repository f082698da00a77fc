#include "runtime/clients/cli/client.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "runtime/clients/cli/command.h"

void client_begin(Client *client) {
    *client = (Client){0};
    client->game = client_new_game(client);
    terminal_guard(client->game);
}

Status client_end(Client *client) {
    if (client->dialogue.release != NULL) {
        client->dialogue.release(client->dialogue.data);
    }
    progress_clear(&client->terminal.bar);
    terminal_guard(NULL);
    grundy_free(client->game);
    scratch_free(&client->scratch);
    return client->status;
}

/* ---- Problems ---- */

void client_set_status(Client *client, Status status) {
    client->status = status > client->status ? status : client->status;
}

static Status status_of(grundy_status code) {
    return code >= GRUNDY_CANCELLED   ? STATUS_INTERRUPTED
           : code >= GRUNDY_LIMIT     ? STATUS_LIMIT
           : code >= GRUNDY_BAD_INPUT ? STATUS_BAD_INPUT
           : code == GRUNDY_UNKNOWN   ? STATUS_LIMIT
           : code == GRUNDY_OK        ? STATUS_ANSWERED
                                      : STATUS_FALSE;
}

static int write_message(void *terminal, const char *bytes, size_t length, bool is_remark) {
    (void)is_remark;
    return terminal_write(terminal, bytes, length, true);
}

static void render_problem(Client *client, grundy_problem problem, const char *format,
                           grundy_write_fn write) {
    if (client->amend != NULL) {
        client->amend(client->amend_data, &problem);
    }
    if (!grundy_render_problem(&problem, format, write, &client->terminal) &&
        !client->terminal.is_broken) {
        say_no_memory();
        client_set_status(client, STATUS_LIMIT);
    }
}

static void show_problem(void *data, const grundy_problem *problem) {
    Client *client = data;
    if (problem->code != GRUNDY_OK || !options_have(&client->options, FLAG_QUIET)) {
        render_problem(client, *problem, terminal_format(STDERR_FILENO), write_message);
    }
}

static void answer_with_error(Client *client, const grundy_problem *error) {
    client_set_status(client, status_of(error->code));
    if (client_wants_json(client)) {
        render_problem(client, *error, "json", terminal_write);
    }
}

void client_report(Client *client, const grundy_problem *problem) {
    show_problem(client, problem);
    if (problem->code != GRUNDY_OK) {
        answer_with_error(client, problem);
    }
}

bool client_fail(Client *client, const char *hint, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = scratch_vprintf(&client->scratch, format, arguments);
    va_end(arguments);
    client_report(client,
                  &(grundy_problem){.code = GRUNDY_BAD_INPUT, .message = message, .hint = hint});
    return false;
}

/* ---- Games ---- */

/* The library's name for an option or a question, as our users would type it. */
static bool word_name(void *data, const char *name, const char *value, char *phrase, size_t size) {
    (void)data;
    Flag flag = strcmp(name, "compare") == 0 ? FLAG_AGAINST : flag_for_option(name);
    const char *space = value != NULL && *value != '\0' ? " " : "";
    value = value != NULL ? value : "";
    if (command_find(name) != NULL) {
        snprintf(phrase, size, "grundy %s%s%s", name, space, value);
    } else if (flag != FLAG_COUNT) {
        snprintf(phrase, size, "%s%s%s", flag == FLAG_OUTPUT ? "-o" : flag_info(flag)->name, space,
                 value);
    } else if (strcmp(name, "param") == 0) {
        snprintf(phrase, size, "NAME=%s", value);
    } else if (strcmp(name, "shell") == 0) {
        snprintf(phrase, size, "a shell");
    } else if (strcmp(name, "force") == 0) { /* the repl's `save` takes that */
        snprintf(phrase, size, "--force%s%s", space, value);
    } else {
        return false;
    }
    return true;
}

grundy_game *new_silent_game(void) {
    grundy_game *game = grundy_new();
    if (game == NULL) {
        exit_for_memory();
    }
    grundy_on_wording(game, word_name, NULL);
    return game;
}

grundy_game *client_new_game(Client *client) {
    grundy_game *game = new_silent_game();
    grundy_on_problem(game, show_problem, client);
    return game;
}

/* All but the time. */
static void give_limits(Client *client) {
    const Options *options = &client->options;
    bool has_bar = !options_have(options, FLAG_QUIET) && terminal_is_screen(STDERR_FILENO);
    grundy_set_memory(client->game, options->memory);
    grundy_set_threads(client->game, options->threads);
    grundy_set_patient(client->game, options_have(options, FLAG_PATIENT));
    grundy_on_progress(client->game, has_bar ? progress_show : NULL, &client->terminal.bar);
    client->terminal.bar.game = client->game;
}

void client_set_limits(Client *client) {
    Terminal *terminal = &client->terminal;
    progress_clear(&terminal->bar);
    give_limits(client);
    grundy_set_time(client->game, client->options.time);
    terminal->bar = (ProgressBar){client->game, .started = seconds_now()};
    terminal->deadline =
        client->options.time > 0 ? terminal->bar.started + client->options.time : 0;
}

grundy_game *client_switch_game(Client *client, grundy_game *game) {
    grundy_game *before = client->game;
    client->game = game;
    terminal_guard(game);
    if (game != NULL) {
        client_set_limits(client);
    }
    return before;
}

/* The files of numbers that are named, all of which --skip would apply to. */
static size_t count_files(const Options *options) {
    size_t count = options_have(options, FLAG_AGAINST);
    for (size_t i = 0; i < options->arguments.count; i++) {
        const char *word = options->arguments.items[i];
        count += word[0] == '@' || strcmp(word, "-") == 0;
    }
    for (size_t i = 0; i < options->param_count; i++) {
        count += options->params[i].value[0] == '@';
    }
    return count;
}

grundy_options *client_load_options(const Client *client) {
    grundy_options *options = options_new();
    options_pass(&client->options, LOAD_FLAGS, options);
    if (count_files(&client->options) > 1) {
        grundy_add_truth(options, "several_files", true);
    }
    return options;
}

static bool load(Client *client, const char *word) {
    grundy_options *options = client_load_options(client);
    grundy_status status = grundy_load(client->game, word, options);
    grundy_options_free(options);
    return client_check(client, status);
}

static bool set_params(Client *client) {
    const Options *options = &client->options;
    grundy_options *params = options_new();
    for (size_t i = 0; i < options->param_count; i++) {
        grundy_add_typed(params, options->params[i].name, options->params[i].value);
    }
    grundy_status status = grundy_set_params(client->game, params);
    grundy_options_free(params);
    return client_check(client, status);
}

bool client_open(Client *client, const char *word) {
    return (client->is_loaded || load(client, word)) &&
           (client->options.param_count == 0 || set_params(client));
}

/* ---- Answers ---- */

const char *client_format(const Client *client) {
    const Options *options = &client->options;
    bool is_text = options->format == NULL || options_have_format(options, "text");
    return is_text ? terminal_format(STDOUT_FILENO) : options->format;
}

bool client_wants_json(const Client *client) {
    return options_have_format(&client->options, "json");
}

void client_place_question(const Client *client, grundy_options *options) {
    if (client->typed_line != NULL) {
        grundy_add_text(options, "typed_line", client->typed_line);
        grundy_add_number(options, "line_number", client->line_number);
    }
}

bool client_tell(Client *client, const char *question, grundy_options *options) {
    options = options != NULL ? options : options_new();
    client_place_question(client, options);
    grundy_status status = grundy_tell(client->game, question, options, client_format(client),
                                       terminal_write, &client->terminal);
    grundy_options_free(options);
    client_set_status(client, status_of(status));
    return status < GRUNDY_BAD_INPUT;
}

bool client_render(Client *client, grundy_result *result) {
    grundy_status status =
        grundy_render(result, client_format(client), terminal_write, &client->terminal);
    grundy_result_free(result);
    return client_check(client, status);
}

bool client_check(Client *client, grundy_status status) {
    client_set_status(client, status_of(status));
    const grundy_problem *error = status >= GRUNDY_BAD_INPUT ? grundy_error(client->game) : NULL;
    if (error != NULL) {
        answer_with_error(client, error);
    }
    return status < GRUNDY_BAD_INPUT;
}

void client_print(Client *client, const char *format, ...) {
    Scratch brief = {0};
    va_list arguments;
    va_start(arguments, format);
    const char *text = scratch_vprintf(&brief, format, arguments);
    va_end(arguments);
    int problem = terminal_write(&client->terminal, text, strlen(text), false);
    scratch_free(&brief);
    if (problem == EINTR) {
        client_set_status(client, terminal_is_interrupted() ? STATUS_INTERRUPTED : STATUS_LIMIT);
    }
    if (problem != 0) {
        client_fail(client, NULL, "cannot write the output: %s", strerror(problem));
    }
}
