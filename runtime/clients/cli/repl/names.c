/* The names that the repl knows: for telling a command from a query, and for Tab. */
#include <dirent.h>
#include <string.h>
#include <sys/stat.h>

#include "runtime/api/manual.h"
#include "runtime/clients/cli/repl/repl.h"
#include "runtime/clients/cli/repl/words.h"
#include "runtime/vm/builtins.h"

static bool is_declared(const Repl *repl, const char *name) {
    const Book *book = repl->book;
    StatementKey key = {ROLE_DEFINITION, name, ""};
    for (size_t i = book->settled; i < book->edits.count; i++) {
        if (statement_keys_match(book->edits.items[i].key, key)) {
            return true;
        }
    }
    const Table *table = book->build.session ? session_table(book->build.session) : NULL;
    for (size_t i = 0; table != NULL && i < table->kind_count; i++) {
        if (strcmp(table->kinds[i].name, name) == 0) {
            return true;
        }
    }
    return edition_find(book->build.edition, key) != NULL;
}

static const char *first_word(Pool *pool, const char *text, const char **rest) {
    text += strspn(text, " \t");
    text += *text == ':';
    *rest = text + repl_name_length(text);
    return pool_printf(pool, "%.*s", (int)(*rest - text), text);
}

/* The user's own name wins wherever the line can be read as a query, unless a colon comes first. */
const char *repl_command_word(Repl *repl, const Source *line, const char **rest) {
    Pool *pool = repl->app->pool;
    const char *word = first_word(pool, line->text, rest);
    if (verb_find(word) == NULL && command_find(word) == NULL) {
        return NULL;
    }
    if (line->text[strspn(line->text, " \t")] == ':') {
        return word;
    }
    bool is_query = is_declared(repl, word) && strstr(*rest, " --") == NULL &&
                    outline_syntax(pool, line) != SYNTAX_BROKEN;
    return is_query || repl_is_setting(*rest - strlen(word)) ? NULL : word;
}

void repl_check_spelling(Repl *repl, const Source *line) {
    App *app = repl->app;
    const char *rest = NULL;
    const char *word = first_word(app->pool, line->text, &rest);
    bool is_marked = line->text[strspn(line->text, " \t")] == ':';
    Spelling spelling = spelling_begin(word);
    command_offer_names(&spelling);
    for (size_t i = 0; verb_at(i) != NULL; i++) {
        spelling_offer(&spelling, verb_at(i)->name);
    }
    bool stands_apart =
        *rest == '\0' || (*rest == ' ' && (strstr(rest, " --") != NULL ||
                                           outline_syntax(app->pool, line) == SYNTAX_BROKEN));
    if (is_marked || (spelling.best != NULL && stands_apart && !is_declared(repl, word) &&
                      builtin_find(word) == NULL)) {
        fail(&app->context, spelling_hint(app->pool, &spelling, "`help` lists them"),
             "there is no command `%s`", word);
    }
}

static void offer(Completion *completion, const char *word, const char *ending) {
    const char *typed = completion->line + completion->start;
    if (word != NULL && strncmp(word, typed, strlen(typed)) == 0) {
        VEC_PUSH(completion->pool, &completion->words,
                 pool_printf(completion->pool, "%s%s", word, ending));
    }
}

typedef struct {
    Completion *completion;
    const char *folder; /* "" or with a slash at the end */
    DIR *entries;
} Folder;

static void offer_entries(void *data) {
    const Folder *folder = data;
    Completion *completion = folder->completion;
    bool shows_hidden = completion->line[completion->start + strlen(folder->folder)] == '.';
    for (const struct dirent *entry; (entry = readdir(folder->entries)) != NULL;) {
        const char *path = pool_printf(completion->pool, "%s%s", folder->folder, entry->d_name);
        struct stat status;
        if ((shows_hidden || entry->d_name[0] != '.') && stat(path, &status) == 0) {
            offer(completion, path, S_ISDIR(status.st_mode) ? "/" : "");
        }
    }
}

static void offer_files(Completion *completion) {
    const char *typed = completion->line + completion->start;
    const char *slash = strrchr(typed, '/');
    const char *path =
        pool_printf(completion->pool, "%.*s", slash ? (int)(slash + 1 - typed) : 0, typed);
    Folder folder = {completion, path, opendir(slash ? path : ".")};
    if (folder.entries != NULL) {
        context_try(pool_context(completion->pool), offer_entries, &folder);
        closedir(folder.entries);
    }
}

static void offer_examples(Completion *completion) {
    for (const Example *example = installed_examples; example->name != NULL; example++) {
        offer(completion, example->name, "");
    }
}

static void offer_commands(Completion *completion) {
    for (size_t i = 0; command_at(i) != NULL; i++) {
        offer(completion, command_at(i) == &repl_command ? NULL : command_at(i)->name, " ");
    }
    for (size_t i = 0; verb_at(i) != NULL; i++) {
        offer(completion, verb_at(i)->name, " ");
    }
}

static void offer_options(Completion *completion, const Command *command) {
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        if ((command->options | COMMON_OPTIONS) & OPTION_BIT(id)) {
            offer(completion, option_info(id)->name, " ");
        }
    }
}

static void offer_language(Completion *completion, Book *book) {
    for (size_t i = 0; outline_keyword_at(i) != NULL; i++) {
        offer(completion, outline_keyword_at(i), " ");
    }
    for (size_t i = 0; builtin_at(i) != NULL; i++) {
        offer(completion, builtin_at(i)->name, "(");
    }
    const Table *table = session_table(book_session(book));
    for (size_t i = 0; i < table->kind_count; i++) {
        offer(completion, table->kinds[i].name, table->kinds[i].field_count > 0 ? "(" : "");
    }
    for (size_t i = 0; i < table->globals.count; i++) {
        offer(completion, table->globals.items[i].is_own ? table->globals.items[i].name : NULL, "");
    }
}

static bool follows(const Completion *completion, const char *word) {
    size_t end = completion->start;
    while (end > 0 && strchr(" \t\"'", completion->line[end - 1]) != NULL) {
        end--;
    }
    size_t length = strlen(word);
    return end >= length && strncmp(completion->line + end - length, word, length) == 0 &&
           (end == length || strchr(" \t:", completion->line[end - length - 1]) != NULL);
}

static bool follows_file_option(const Completion *completion) {
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        const OptionInfo *info = option_info(id);
        if (info->value && strcmp(info->value, "FILE") == 0 && follows(completion, info->name)) {
            return true;
        }
    }
    return follows(completion, "-o");
}

static size_t start_after(const char *line, const char *separators) {
    size_t start = strlen(line);
    while (start > 0 && strchr(separators, line[start - 1]) == NULL) {
        start--;
    }
    return start;
}

void repl_complete(void *data, Completion *completion) {
    Repl *repl = data;
    const char *line = completion->line;
    const char *rest = NULL;
    const Command *command = command_find(first_word(completion->pool, line, &rest));
    completion->start = start_after(line, " \t\"'@");
    const char *before = completion->start > 0 ? &line[completion->start - 1] : "";
    bool is_game = follows(completion, "load") || follows(completion, "--use");
    bool is_file = is_game || follows(completion, "save") || follows_file_option(completion) ||
                   *before == '@' || (*before == '"' && follows(completion, "use"));
    bool is_example = is_game || follows(completion, "examples") ||
                      (*before != '"' && follows(completion, "use"));
    if (is_file) {
        offer_files(completion);
    }
    if (is_example) {
        offer_examples(completion);
    }
    if (is_file || is_example) {
        return;
    }
    if (command != NULL && line[completion->start] == '-') {
        offer_options(completion, command);
        return;
    }
    completion->start = start_after(line, " \t\"'()[]{},:=<>!|^&+-*/%~.");
    if (completion->start <= strspn(line, " \t:") || follows(completion, "help")) {
        offer_commands(completion);
    }
    if (follows(completion, "help")) {
        Words topics = manual_topics(completion->pool);
        for (size_t i = 0; i < topics.count; i++) {
            offer(completion, topics.items[i], "");
        }
    } else {
        offer_language(completion, repl->book);
    }
}
