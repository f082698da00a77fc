/* grundy repl: the dialogue, and what it keeps from one line to the next. */
#include "runtime/clients/cli/repl/repl.h"

#include <string.h>
#include <unistd.h>

static void begin_work(void *data) {
    Repl *repl = data;
    App *app = repl->app;
    app->pool = repl->work = pool_new(app->root);
    app->arena = arena_new(app->pool);
    app->library = (Library){.pool = app->pool};
}

static void end_work(Repl *repl) {
    App *app = repl->app;
    Book *book = repl->book;
    if (book->build.session != NULL && session_is_altered(book->build.session)) {
        book_drop_results(book);
    }
    app->reading = NULL;
    app->ready = NULL;
    app->pool = app->root;
    app->options = repl->options;
    app->budget.memory_limit = repl->options.memory;
    app->budget.time_limit = repl->options.time;
    app->budget.is_patient = repl->options.patient;
    app_close(app, repl->work);
    pool_free(repl->opening);
    repl->work = repl->opening = NULL;
}

static void flush_results(void *app) {
    output_flush(&((App *)app)->out);
}

/* Work that was cut short may have filled the memory, so none of its results are kept. */
static void run_guarded(Repl *repl, Task task) {
    App *app = repl->app;
    Status before = app->status;
    app->status = STATUS_ANSWERED;
    if (!context_try(&app->context, task, repl)) {
        repl_inherit_options(&app->options, &repl->options); /* its own may not have parsed */
        app_report_failure(app);
        app_run_unlimited(app, flush_results, app);
        app->dialogue.hear = app->dialogue.data == repl ? app->dialogue.hear : NULL;
    }
    repl->is_spoilt |= app->status >= STATUS_LIMIT;
    repl->is_over |= app->terminal.is_broken;
    if (app->is_attended && !app->terminal.is_broken) { /* a person has seen it, and gone on */
        app->status = STATUS_ANSWERED;
    }
    app_set_status(app, before);
}

/* Runs a task in memory of its own, which is kept only while a dialogue that it left goes on. */
static void work(Repl *repl, Task task) {
    App *app = repl->app;
    Dialogue own = app->dialogue;
    if (repl->inner.hear != NULL) {
        app->dialogue = repl->inner;
    } else if (!app_run_unlimited(app, begin_work, repl)) {
        app_report_no_memory(app);
        return;
    }
    run_guarded(repl, task);
    repl->inner = app->dialogue.data == repl ? (Dialogue){0} : app->dialogue;
    app->dialogue = own;
    app->dialogue.is_nested = repl->inner.hear != NULL;
    app->dialogue.prompt = repl->inner.hear != NULL ? repl->inner.prompt
                           : repl->is_unfinished    ? "   ...> "
                                                    : "grundy> ";
    app->reading = NULL;
    if (repl->inner.hear == NULL) {
        end_work(repl);
    }
    if (repl->inner.hear == NULL && repl->is_spoilt) {
        book_drop_results(repl->book);
        repl->is_spoilt = false;
    }
}

static void pass_on_line(void *data) {
    Repl *repl = data;
    Dialogue *inner = &repl->app->dialogue;
    if (!inner->hear(inner->data, repl->line)) {
        inner->hear = NULL;
    }
}

static void break_off_passage(void *data) {
    Repl *repl = data;
    if (repl_line_breaks_off(repl)) {
        repl_close_passage(repl);
    }
}

static bool hear(void *data, const Source *line) {
    Repl *repl = data;
    repl->line = line;
    if (repl->is_unfinished) {
        work(repl, break_off_passage);
    }
    work(repl, repl->inner.hear != NULL ? pass_on_line : repl_take_line);
    repl->has_paused = false;
    return !repl->is_over;
}

static void judge_so_far(void *data) {
    Repl *repl = data;
    repl->has_news = false;
    book_judge(repl->book, repl->app->is_attended ? JUDGE_ALOUD : JUDGE_SO_FAR);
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
    repl->passage.bytes.count = 0;
    if (repl->is_unfinished) {
        repl->is_unfinished = false;
        repl->app->dialogue.prompt = "grundy> ";
    }
}

static void judge_finally(void *data) {
    Repl *repl = data;
    book_judge(repl->book, JUDGE_FINALLY);
}

static void pass_on_finish(void *data) {
    Dialogue *inner = &((Repl *)data)->app->dialogue;
    if (inner->finish != NULL) {
        inner->finish(inner->data);
    }
    inner->hear = NULL;
}

static void on_finish(void *data) {
    Repl *repl = data;
    if (repl->inner.hear != NULL) {
        work(repl, pass_on_finish);
        return;
    }
    if (repl->is_unfinished) {
        work(repl, repl_close_passage);
    }
    work(repl, judge_finally);
}

static void complete(void *data, Completion *completion) {
    Repl *repl = data;
    if (repl->inner.hear == NULL) {
        repl_complete(repl, completion);
    } else if (repl->inner.complete != NULL) {
        repl->inner.complete(repl->inner.data, completion);
    }
}

static void add_statement(Repl *repl, const char *text) {
    book_add(repl->book, &(Source){"<stdin>", text, strlen(text)}, 0);
}

/* No `use` can name a code such as 0.77, so its statements are added instead. */
static void add_code(Repl *repl, const Source *code) {
    App *app = repl->app;
    const char *name = span_copy(app->pool, outline_read(app->pool, code).items[0].name);
    book_judge(repl->book, JUDGE_FINALLY);
    if (edition_find(repl->book->build.edition, (StatementKey){ROLE_DEFINITION, name, ""})) {
        fail(&app->context, "type the code under a position of another name",
             "%s brings in `%s`, which is already declared", code->name, name);
    }
    add_statement(repl, code->text);
}

/* What the command line says about the game becomes statements, which can be listed and saved. */
static void follow_options(Repl *repl, const Options *asked) {
    App *app = repl->app;
    Book *book = repl->book;
    if (asked->misere) {
        add_statement(repl, "misere");
    }
    for (size_t i = 0; i < asked->uses.count; i++) {
        Library library = library_copy(&book->library, app->pool);
        library.held = NULL;
        const Source *source = library_game(&library, asked->uses.items[i]);
        if (load_is_code(source->name) && access(source->name, F_OK) != 0) {
            add_code(repl, source);
        } else if (source != book->file) {
            add_statement(repl, repl_use_of(app->pool, source, source->name));
        }
    }
    book_judge(book, JUDGE_FINALLY);
    for (size_t i = 0; i < asked->settings.count; i++) {
        repl_set_param(repl, asked->settings.items[i]);
        app->options = repl->options;
    }
    app->ready = NULL;
}

static void run(App *app) {
    Options asked = app->options;
    if (asked.arguments.count > 1) {
        fail(&app->context, "bring in another game with --use GAME",
             "`grundy repl` takes one game, but `%s` follows it", asked.arguments.items[1]);
    }
    Repl *repl = POOL_NEW(app->root, Repl);
    *repl = (Repl){.app = app, .passage = text_new(app->root), .last_saved = text_new(app->root)};
    options_parse(&repl->options, app->root, 0, NULL);
    repl_inherit_options(&repl->options, &asked);
    repl->options.memory = app->budget.memory_limit;
    app->options = repl->options;
    repl_load(repl, asked.arguments.count > 0 ? asked.arguments.items[0] : NULL, NULL);
    follow_options(repl, &asked);
    if (app->status == STATUS_ANSWERED) {
        app->dialogue = (Dialogue){
            .hear = hear,
            .data = repl,
            .prompt = "grundy> ",
            .complete = complete,
            .pause = on_pause,
            .cancel = on_cancel,
            .finish = on_finish,
            .history = "history",
            .greeting =
                "Type a statement, a query or a command. `help` lists them; Ctrl-D leaves.\n"};
    }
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
