/* grundy repl: the dialogue, and what it keeps from one line to the next. */
#include "runtime/clients/cli/repl/repl.h"

#include <inttypes.h>
#include <string.h>

static void end_inner(Repl *repl) {
    if (repl->inner.release != NULL) {
        repl->inner.release(repl->inner.data);
    }
    repl->inner = (Dialogue){0};
}

/* Runs a task with a status of its own. Its options and scratch are kept only while a dialogue that
 * it left goes on. */
static void work(Repl *repl, void (*task)(Repl *repl)) {
    Client *client = repl->client;
    Dialogue own = client->dialogue;
    Status before = client->status;
    int64_t line_number = client->line_number;
    client->status = STATUS_ANSWERED;
    task(repl);
    if (client->is_attended && !client->terminal.is_broken) { /* a person has seen it */
        client->status = STATUS_ANSWERED;
    }
    client_set_status(client, before);
    client->line_number = line_number;
    client->typed_line = NULL;
    repl->inner = client->dialogue.data != repl ? client->dialogue : repl->inner;
    client->dialogue = own;
    client->dialogue.is_nested = repl->inner.hear != NULL;
    client->dialogue.prompt = repl->inner.hear != NULL ? repl->inner.prompt
                              : repl->is_unfinished    ? "   ...> "
                                                       : "grundy> ";
    if (repl->inner.hear == NULL) {
        client->options = repl->options;
        scratch_free(&client->scratch);
    }
}

static void pass_on_line(Repl *repl) {
    if (!repl->inner.hear(repl->inner.data, repl->line, repl->line_length)) {
        end_inner(repl);
    }
}

static bool hear(void *data, const char *line, size_t length) {
    Repl *repl = data;
    repl->line = line;
    repl->line_length = length;
    if (repl->is_unfinished) {
        work(repl, repl_break_off_passage);
    }
    work(repl, repl->inner.hear != NULL ? pass_on_line : repl_take_line);
    repl->has_paused = false;
    return !repl->is_over;
}

static void judge_so_far(Repl *repl) {
    repl_judge(repl, repl->client->is_attended ? "aloud" : "so_far");
}

static void on_pause(void *data) {
    Repl *repl = data;
    repl->has_paused = true;
    if (repl->has_news && !repl->is_unfinished && repl->inner.hear == NULL) {
        work(repl, judge_so_far);
    }
}

static void on_cancel(void *data) {
    Repl *repl = data;
    repl->passage.length = 0;
    if (repl->is_unfinished) {
        repl->is_unfinished = false;
        repl->client->dialogue.prompt = "grundy> ";
    }
}

static void judge_finally(Repl *repl) {
    repl_judge(repl, "finally");
}

static void on_finish(void *data) {
    Repl *repl = data;
    if (repl->inner.hear != NULL) {
        work(repl, end_inner);
        return;
    }
    if (repl->is_unfinished) {
        work(repl, repl_close_passage);
    }
    work(repl, judge_finally);
}

static void release(void *data) {
    Repl *repl = data;
    end_inner(repl);
    repl->client->amend = NULL;
    Scratch lasting = repl->lasting; /* the repl itself is in it */
    scratch_free(&lasting);
}

/* The library places the errors of a question. This places the rest: those of the command line's
 * own, of loading, and of the value in NAME=VALUE. */
static void place_on_line(void *data, grundy_problem *problem) {
    Client *client = data;
    const char *line = client->typed_line;
    if (line == NULL || problem->code == GRUNDY_OK || problem->code == GRUNDY_CANCELLED) {
        return;
    }
    if (problem->file == NULL) {
        problem->file = "<stdin>";
        problem->line = client->line_number;
        problem->column = 1;
        problem->before = problem->after = "";
        problem->marked = scratch_printf(&client->scratch, "%.*s", (int)strcspn(line, "\n"), line);
    } else if (problem->file[0] == '<' && strcmp(problem->file, "<stdin>") != 0 &&
               problem->detail == NULL) {
        problem->detail = scratch_printf(&client->scratch, "asked on line %" PRId64 " of <stdin>",
                                         client->line_number);
    }
}

static bool open_game(Client *client) {
    const Words *words = &client->options.arguments;
    if (words->count > 1) {
        return client_fail(client, "bring in another game with --use GAME",
                           "`grundy repl` takes one game, but `%s` follows it", words->items[1]);
    }
    if (words->count == 1) {
        return client_open(client, words->items[0]);
    }
    grundy_options *options = client_load_options(client);
    client->is_loaded = client_check(client, grundy_parse(client->game, NO_FILE, "", 0, options));
    grundy_options_free(options);
    return client->is_loaded && client_open(client, NO_FILE);
}

/* The first edit turns --misere, --use and the params into statements, to be listed and saved. */
static bool run(Client *client, const Command *command) {
    (void)command;
    Options asked = client->options;
    if (!open_game(client) || !client_tell(client, "edit", NULL) ||
        !client_parse(client, 0, NULL, &asked)) {
        return false;
    }
    Repl *repl = scratch_alloc(&client->scratch, sizeof *repl);
    *repl = (Repl){.client = client, .options = client->options, .lasting = client->scratch};
    client->scratch = (Scratch){0};
    client->is_loaded = true;
    client->amend = place_on_line;
    client->amend_data = client;
    client->dialogue = (Dialogue){
        .hear = hear,
        .data = repl,
        .prompt = "grundy> ",
        .complete = repl_complete,
        .pause = on_pause,
        .cancel = on_cancel,
        .finish = on_finish,
        .release = release,
        .history = "history",
        .greeting = "Type a statement, a query or a command. `help` lists them; Ctrl-D leaves.\n"};
    return true;
}

const Command repl_command = {
    .name = "repl",
    .arguments = "[GAME]",
    .summary = "Type statements and queries, and see the answers.",
    .details =
        "Takes statements, queries, NAME=VALUE, and every command without its GAME. `help` there\n"
        "lists them, with load, reload, list, undo, forget and save. An error, a limit or Ctrl-C\n"
        "loses no definitions. --time is for each line. It also reads from a pipe.\n"
        "\n"
        "Examples:\n"
        "  grundy repl nim\n"
        "  echo 'solve 3 4 5' | grundy repl nim\n",
    .run = run,
};
