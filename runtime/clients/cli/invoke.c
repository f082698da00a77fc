#include "runtime/clients/cli/invoke.h"

#include <string.h>
#include <unistd.h>

#include "runtime/clients/cli/command.h"
#include "runtime/clients/cli/complete.h"
#include "runtime/system/host.h"

/* The Makefile reads it from here. */
#define VERSION "0.1.0"

typedef struct {
    App *app;
    int word_count;
    char **words;
} Invocation;

/* A first word that names no command must be a game, to be looked at. */
static const Command *take_command(App *app) {
    Words *words = &app->options.arguments;
    const char *first = words->items[0];
    const Command *command = command_find(first);
    if (command != NULL) {
        words->items++;
        words->count--;
        return command;
    }
    if (strchr(first, '/') != NULL || library_find(&app->library, first) != NULL) {
        return &look_command;
    }
    Spelling spelling = spelling_begin(first);
    command_offer_names(&spelling);
    example_offer_names(&spelling);
    const char *otherwise = "`grundy --help` lists the commands, and `grundy examples` the games";
    fail(&app->context, spelling_hint(app->pool, &spelling, otherwise),
         "there is no command, file or example called `%s`", first);
}

static void check_usage(App *app, const Command *command) {
    OptionSet stray = app->options.given & ~(command->options | COMMON_OPTIONS);
    if (stray != 0) {
        Text takers = text_new(app->pool);
        OptionId id = (OptionId)__builtin_ctzll(stray);
        for (size_t i = 0; command_at(i) != NULL; i++) {
            if (command_at(i)->options & OPTION_BIT(id)) {
                text_printf(&takers, "%s `grundy %s`", takers.bytes.count ? "," : "it is for",
                            command_at(i)->name);
            }
        }
        fail(&app->context, text_string(&takers), "`grundy %s` does not take %s",
             command == &look_command ? "GAME" : command->name, option_info(id)->name);
    }
    if (app->options.arguments.count < command->least_arguments) {
        fail(&app->context, pool_printf(app->pool, "`grundy help %s` has examples", command->name),
             "an argument is missing from `grundy %s %s`", command->name, command->arguments);
    }
}

static void set_limits(App *app) {
    Options *options = &app->options;
    app->budget.memory_limit = options->memory ? options->memory : host_memory_share("");
    app->budget.time_limit = options->time;
    app->budget.is_patient = options->patient;
    options->threads = options->threads ? options->threads : host_core_count();
    app->budget.show_progress = NULL;
    if (!options->quiet && terminal_is_screen(STDERR_FILENO)) {
        progress_start(&app->terminal.bar, &app->budget);
    }
}

void invoke_run(App *app, const Command *command) {
    if (app->options.version) {
        output_add(&app->out, "grundy " VERSION "\n");
        return;
    }
    if (app->options.help) {
        help_print(&app->out, command);
        return;
    }
    check_usage(app, command);
    set_limits(app);
    command->run(app);
    app_show_pending(app);
}

static void dispatch(App *app) {
    const Options *options = &app->options;
    if (options->version) {
        invoke_run(app, &help_command);
        return;
    }
    if (options->arguments.count == 0 && (options->help || options->given == 0)) {
        help_print(&app->out, NULL);
        return;
    }
    if (options->arguments.count == 0) {
        fail(&app->context, "`grundy --help` shows how to start", "no command or game is named");
    }
    const Command *command = take_command(app);
    invoke_run(app, command);
}

static void flush_results(void *data) {
    output_flush(data);
}

/* In `help --memory` the option is the topic, and needs no value. */
static bool asks_about_an_option(const Invocation *invocation) {
    char **words = invocation->words;
    return invocation->word_count == 2 && strcmp(words[0], help_command.name) == 0 &&
           option_named(words[1], strlen(words[1])) < OPTION_HELP;
}

static void run(void *data) {
    Invocation *invocation = data;
    App *app = invocation->app;
    if (invocation->word_count > 0 && strcmp(invocation->words[0], "__complete") == 0) {
        complete_print(app, invocation->word_count - 1, invocation->words + 1);
    } else if (asks_about_an_option(invocation)) {
        help_print_topic(&app->out, invocation->words[1]);
    } else {
        options_parse(&app->options, app->pool, invocation->word_count, invocation->words);
        dispatch(app);
    }
    output_flush(&app->out);
}

static void make_root(void *data) {
    App *app = data;
    app->pool = app->root = pool_new_root(&app->context);
}

bool invoke_begin(App *app) {
    *app = (App){.budget.started = clock_seconds()};
    context_init(&app->context, &app->budget);
    bool has_root = context_try(&app->context, make_root, app);
    app->arena = arena_new(app->pool);
    app->library.pool = app->pool;
    app->terminal.context = &app->context;
    app->out = terminal_results(&app->terminal, app->pool);
    app->err = terminal_messages(&app->terminal, app->pool);
    if (!has_root) {
        app_report_no_memory(app);
    }
    return has_root;
}

/* A failure that a dialogue has not dealt with ends it. */
static void run_reporting(App *app, Task task, void *data) {
    if (!context_try(&app->context, task, data)) {
        app->dialogue = (Dialogue){0};
        app_report_failure(app);
        app_run_unlimited(app, flush_results, &app->out);
    }
    progress_clear(&app->terminal.bar);
}

void invoke_command(App *app, int word_count, char **words) {
    run_reporting(app, run, &(Invocation){app, word_count, words});
}

typedef struct {
    App *app;
    const Source *line;
} Hearing;

static void hear(void *data) {
    const Hearing *hearing = data;
    App *app = hearing->app;
    if (!app->dialogue.hear(app->dialogue.data, hearing->line)) {
        app->dialogue = (Dialogue){0};
    }
    output_flush(&app->out);
}

/* The time limit is for each reply, since a person may think for as long as they like. */
static void restart_clock(App *app) {
    app->budget.started = app->terminal.bar.started = clock_seconds();
    app->context.progress = (Progress){0};
}

void invoke_hear(App *app, const Source *line) {
    restart_clock(app);
    app->line_number++;
    run_reporting(app, hear, &(Hearing){app, line});
}

void invoke_tell(App *app, Task event) {
    if (event != NULL) {
        restart_clock(app);
        run_reporting(app, event, app->dialogue.data);
        run_reporting(app, flush_results, &app->out);
    }
}

Status invoke_end(App *app) {
    pool_free(app->root);
    return app->status;
}
