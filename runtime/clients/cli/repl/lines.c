/* Gathers the repl's lines into statements, queries and commands, and answers each. */
#include <string.h>

#include "runtime/clients/cli/repl/repl.h"
#include "runtime/clients/cli/repl/words.h"

/* What `syntax` says of a text. If it cannot say, the text counts as blank. */
typedef struct {
    bool is_blank, is_statement, is_clause, is_unfinished, is_broken;
} Form;

static Form form_of(Repl *repl, const char *text) {
    grundy_result *result = repl_ask(repl, "syntax", "text", text);
    const grundy_value *data = grundy_data(result);
    Form form = {
        data == NULL || repl_member_is(data, "opens", "nothing"),
        repl_member_is(data, "opens", "statement"), repl_member_is(data, "opens", "clause"),
        repl_member_is(data, "state", "unfinished"), repl_member_is(data, "state", "broken")};
    grundy_result_free(result);
    return form;
}

static const char *skip_spaces(const char *text) {
    return text + strspn(text, " \t");
}

static bool read_setting(Repl *repl, const char *text, Assignment *param) {
    return assignment_read(&repl->client->scratch, skip_spaces(text), param);
}

/* Of NAME=VALUE, it is the value that may be unfinished. */
static Form form_of_passage(Repl *repl, const char *text) {
    Assignment param;
    if (!read_setting(repl, text, &param) || *param.value == '\0') {
        return form_of(repl, text);
    }
    Form form = form_of(repl, param.value);
    return (Form){.is_unfinished = form.is_unfinished, .is_broken = form.is_broken};
}

const char *repl_first_word(Scratch *scratch, const char *line, const char **rest) {
    line = skip_spaces(line);
    line += *line == ':';
    *rest = line + repl_name_length(line);
    return scratch_printf(scratch, "%.*s", (int)(*rest - line), line);
}

/* The command or verb that the line in hand starts with; NULL if it is a query. The user's own name
 * wins wherever the line can be read as a query, unless a colon comes first. */
static const char *command_word(Repl *repl, Form form, const char **rest) {
    const char *word = repl_first_word(&repl->client->scratch, repl->line, rest);
    if (verb_find(word) == NULL && command_find(word) == NULL) {
        return NULL;
    }
    if (*skip_spaces(repl->line) == ':') {
        return word;
    }
    bool is_query =
        !form.is_broken && strstr(*rest, " --") == NULL && repl_meaning(repl, word).is_declared;
    return is_query || read_setting(repl, repl->line, &(Assignment){0}) ? NULL : word;
}

/* Fails with advice if the query looks like a misspelt command. */
static bool check_spelling(Repl *repl, const char *query, Form form) {
    Scratch *scratch = &repl->client->scratch;
    const char *rest = NULL;
    const char *word = repl_first_word(scratch, query, &rest);
    Words known = {0};
    command_add_names(scratch, &known);
    for (size_t i = 0; verb_at(i) != NULL; i++) {
        words_add(scratch, &known, verb_at(i)->name);
    }
    bool is_meant = *skip_spaces(query) == ':';
    bool stands_apart = *rest == '\0' || (*rest == ' ' && (strstr(rest, " --") || form.is_broken));
    if (!is_meant && stands_apart && grundy_nearest(word, known.items, known.count) != NULL) {
        Meaning meaning = repl_meaning(repl, word);
        is_meant = !meaning.is_declared && !meaning.is_builtin;
    }
    return !is_meant ||
           client_fail(repl->client, words_hint(scratch, &known, word, "`help` lists them"),
                       "there is no command `%s`", word);
}

/* From here on an error is placed on this text, which no statement may continue. */
static bool begin_answer(Repl *repl, const char *text, int64_t line, const char *judgement) {
    Client *client = repl->client;
    bool goes_on = repl_judge(repl, judgement);
    client->typed_line = scratch_printf(&client->scratch, "%s", text);
    client->line_number = line;
    repl->passage.length = 0;
    return goes_on;
}

static void answer_query(Repl *repl, Form form) {
    const char *query = repl->client->typed_line;
    Assignment param;
    if (read_setting(repl, query, &param)) {
        repl_set_param(repl, param);
    } else if (check_spelling(repl, query, form)) {
        client_tell(repl->client, "eval", repl_option("query", query));
    }
}

static void close_passage(Repl *repl, Form form) {
    const char *text = buffer_string(&repl->passage);
    repl->is_unfinished = false;
    if (form.is_statement) {
        grundy_options *options = repl_option("text", text);
        grundy_add_number(options, "line_number", repl->passage_line);
        grundy_add_truth(options, "again", strchr(text, '\n') != NULL);
        repl_edit(repl, options, "later");
    } else if (begin_answer(repl, text, repl->passage_line, "finally")) {
        answer_query(repl, form);
    }
}

void repl_close_passage(Repl *repl) {
    close_passage(repl, form_of_passage(repl, buffer_string(&repl->passage)));
}

/* Lines that were passed over stay as empty ones, so that all keep their numbers. */
static void add_to_passage(Repl *repl, Scratch *scratch, Buffer *passage) {
    int64_t line = repl->passage_line;
    for (size_t i = 0; i < passage->length; i++) {
        line += passage->bytes[i] == '\n';
    }
    for (; line < repl->client->line_number; line++) {
        buffer_add(scratch, passage, "\n", 1);
    }
    buffer_add(scratch, passage, repl->line, strlen(repl->line));
}

static bool line_breaks_off(Repl *repl) {
    const char *text = repl->line;
    const char *rest = NULL;
    Form form = form_of(repl, text);
    if (!form.is_statement) {
        return (skip_spaces(text) == text && command_word(repl, form, &rest) != NULL) ||
               (repl->client->is_attended && repl->has_paused && text[0] == '\0');
    }
    if (strncmp(skip_spaces(text), "param", strlen("param")) != 0) {
        return true;
    }
    Buffer joined = {0}; /* it may be the `param` of a clause */
    buffer_add(&repl->client->scratch, &joined, repl->passage.bytes, repl->passage.length);
    add_to_passage(repl, &repl->client->scratch, &joined);
    return form_of_passage(repl, buffer_string(&joined)).is_broken;
}

void repl_break_off_passage(Repl *repl) {
    if (line_breaks_off(repl)) {
        repl_close_passage(repl);
    }
}

static void run_command(Repl *repl, const char *word, const char *rest) {
    const char *judgement = strcmp(word, "undo") == 0 ? "so_far" : "finally";
    if (!begin_answer(repl, repl->line, repl->client->line_number, judgement)) {
        return;
    }
    if (verb_find(word) != NULL) {
        verb_find(word)->run(repl, rest);
    } else {
        repl_run_command(repl, command_find(word), rest);
    }
}

void repl_take_line(Repl *repl) {
    Client *client = repl->client;
    if (strlen(repl->line) < repl->line_length) {
        begin_answer(repl, "", client->line_number, "so_far");
        client_fail(client, "send UTF-8 text", "this line holds a zero byte");
        return;
    }
    Form form = form_of(repl, repl->line);
    if (form.is_blank) {
        return;
    }
    bool goes_on = repl->is_unfinished || (form.is_clause && repl->passage.length > 0);
    const char *rest = NULL;
    const char *word = goes_on ? NULL : command_word(repl, form, &rest);
    if (word != NULL) {
        run_command(repl, word, rest);
        return;
    }
    if (!goes_on) {
        repl->passage.length = 0;
        repl->passage_line = client->line_number;
    }
    add_to_passage(repl, &repl->lasting, &repl->passage);
    if (goes_on || read_setting(repl, repl->line, &(Assignment){0})) {
        form = form_of_passage(repl, buffer_string(&repl->passage));
    }
    repl->is_unfinished = form.is_unfinished;
    if (!repl->is_unfinished) {
        close_passage(repl, form);
    }
}
