/* Gathers the repl's lines into statements, queries and commands, and answers each. */
#include <string.h>

#include "runtime/clients/cli/repl/repl.h"
#include "runtime/clients/cli/repl/words.h"
#include "runtime/text/ascii_fold.h"

static Source passage_source(Repl *repl) {
    return (Source){"<stdin>", text_string(&repl->passage), repl->passage.bytes.count};
}

/* From here on an error is placed on this text, which no statement may continue. */
static void begin_answer(Repl *repl, const Source *text, int64_t line, Judgement judgement) {
    App *app = repl->app;
    repl->has_news = false;
    book_judge(repl->book, judgement);
    repl->book->position_is_lost = false;
    repl->place.line = (Source){"<stdin>", pool_printf(app->pool, "%s", text->text), text->length};
    repl->place.number = line;
    repl->passage.bytes.count = 0;
    app->reading = &repl->place;
}

static void answer_query(Repl *repl) {
    App *app = repl->app;
    const char *text = repl->place.line.text;
    const char *start = strchr(text, '@') != NULL ? text : typed_fold_signs(app->pool, text);
    start += strspn(start, " \t");
    if (repl_is_setting(start)) {
        const char *name = pool_printf(app->pool, "%.*s", (int)repl_name_length(start), start);
        const char *value = strchr(start, '=') + 1;
        repl_set_param(repl, (Setting){name, value + strspn(value, " \t"), false});
        return;
    }
    repl_check_spelling(repl, &repl->place.line);
    repl_evaluate(repl, text);
}

void repl_close_passage(void *data) {
    Repl *repl = data;
    Source text = passage_source(repl);
    repl->is_unfinished = false;
    if (outline_opening(repl->app->pool, &text) == OPENS_STATEMENT) {
        repl->has_news = true;
        book_add(repl->book, &text, repl->passage_line);
    } else {
        begin_answer(repl, &text, repl->passage_line, JUDGE_FINALLY);
        answer_query(repl);
    }
}

/* Lines that were passed over stay as empty ones, so that all keep their numbers. */
static void add_to_passage(Repl *repl, Text *passage) {
    int64_t line = repl->passage_line;
    for (size_t i = 0; i < passage->bytes.count; i++) {
        line += passage->bytes.items[i] == '\n';
    }
    for (; line < repl->app->line_number; line++) {
        text_add(passage, "\n");
    }
    text_add(passage, repl->line->text);
}

static Syntax syntax_of(Pool *pool, Text *text) {
    const char *start = typed_fold_signs(pool, text_string(text));
    start += strspn(start, " \t");
    start =
        repl_is_setting(start) && strchr(start, '=')[1] != '\0' ? strchr(start, '=') + 1 : start;
    return outline_syntax(pool, &(Source){"<stdin>", start, strlen(start)});
}

bool repl_line_breaks_off(Repl *repl) {
    Pool *pool = repl->app->pool;
    const char *text = repl->line->text;
    const char *rest = NULL;
    Opening opening = outline_opening(pool, repl->line);
    if (opening != OPENS_STATEMENT) {
        bool is_indented = text[0] == ' ' || text[0] == '\t';
        return (!is_indented && repl_command_word(repl, repl->line, &rest) != NULL) ||
               (repl->app->is_attended && repl->has_paused && text[0] == '\0');
    }
    if (strncmp(text + strspn(text, " \t"), "param", strlen("param")) != 0) {
        return true;
    }
    Text joined = text_new(pool); /* it may be the `param` of a clause */
    text_add(&joined, text_string(&repl->passage));
    add_to_passage(repl, &joined);
    return syntax_of(pool, &joined) == SYNTAX_BROKEN;
}

/* The statement is taken back, to be added again with its further line. */
static void reopen_statement(Repl *repl) {
    const Edits *edits = &repl->book->edits;
    size_t count = edits->count;
    while (count > 0 && edits->items[count - 1].line >= repl->passage_line) {
        count--;
    }
    book_truncate(repl->book, count);
}

static void run_command(Repl *repl, const char *word, const char *rest) {
    const Verb *verb = verb_find(word);
    begin_answer(repl, repl->line, repl->app->line_number,
                 strcmp(word, "undo") == 0 ? JUDGE_SO_FAR : JUDGE_FINALLY);
    if (verb != NULL) {
        verb->run(repl, rest);
    } else {
        repl_run_command(repl, command_find(word), rest);
    }
}

void repl_take_line(void *data) {
    Repl *repl = data;
    App *app = repl->app;
    if (strlen(repl->line->text) < repl->line->length) {
        begin_answer(repl, &(Source){"", "", 0}, app->line_number, JUDGE_SO_FAR);
        fail(&app->context, "send UTF-8 text", "this line holds a zero byte");
    }
    Opening opening = outline_opening(app->pool, repl->line);
    if (opening == OPENS_NOTHING) {
        return;
    }
    bool goes_on =
        repl->is_unfinished || (opening == OPENS_CLAUSE && repl->passage.bytes.count > 0);
    const char *rest = NULL;
    const char *word = goes_on ? NULL : repl_command_word(repl, repl->line, &rest);
    if (word != NULL) {
        run_command(repl, word, rest);
        return;
    }
    if (!goes_on) {
        repl->passage.bytes.count = 0;
        repl->passage_line = app->line_number;
    } else if (!repl->is_unfinished) {
        reopen_statement(repl);
    }
    add_to_passage(repl, &repl->passage);
    repl->is_unfinished = syntax_of(app->pool, &repl->passage) == SYNTAX_UNFINISHED;
    if (!repl->is_unfinished) {
        repl_close_passage(repl);
    }
}
