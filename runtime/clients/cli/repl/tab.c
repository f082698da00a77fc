/* What Tab offers in the repl. */
#include <dirent.h>
#include <string.h>
#include <sys/stat.h>

#include "runtime/clients/cli/complete.h"
#include "runtime/clients/cli/repl/repl.h"
#include "runtime/clients/cli/repl/words.h"

static void offer(Completion *completion, const char *word, const char *ending) {
    const char *typed = completion->line + completion->start;
    if (strncmp(word, typed, strlen(typed)) == 0) {
        words_add(&completion->scratch, &completion->words,
                  scratch_printf(&completion->scratch, "%s%s", word, ending));
    }
}

static void offer_files(Completion *completion) {
    const char *typed = completion->line + completion->start;
    const char *slash = strrchr(typed, '/');
    int length = slash != NULL ? (int)(slash + 1 - typed) : 0;
    const char *folder = scratch_printf(&completion->scratch, "%.*s", length, typed);
    DIR *entries = opendir(length > 0 ? folder : ".");
    if (entries == NULL) {
        return;
    }
    for (const struct dirent *entry; (entry = readdir(entries)) != NULL;) {
        const char *path = scratch_printf(&completion->scratch, "%s%s", folder, entry->d_name);
        struct stat status;
        if ((typed[length] == '.' || entry->d_name[0] != '.') && stat(path, &status) == 0) {
            offer(completion, path, S_ISDIR(status.st_mode) ? "/" : "");
        }
    }
    closedir(entries);
}

/* Offers what a shell would after `grundy WORD`. complete.h describes the lines that are read. */
static void offer_as_after(Client *client, Completion *completion, const char *word) {
    const char *typed = completion->line + completion->start;
    Buffer answer = {0};
    client->terminal.capture = &answer;
    client->terminal.capture_scratch = &completion->scratch;
    complete_print(client, 2, (const char *[]){word, typed});
    client->terminal.capture = NULL;
    const char *line = buffer_string(&answer);
    if (*line == '\0') {
        return;
    }
    completion->start += strcspn(strchr(line, '\t') + 1, "\n");
    if (strncmp(line, "none", strlen("none")) != 0) {
        offer_files(completion);
    }
    while (*(line = strchr(line, '\n') + 1) != '\0') {
        offer(completion,
              scratch_printf(&completion->scratch, "%.*s", (int)strcspn(line, "\t"), line),
              *line == '-' || (*line != '\0' && strcmp(word, "help") == 0) ? " " : "");
    }
}

static void offer_commands(Completion *completion, bool with_shared) {
    for (size_t i = 0; with_shared && command_at(i) != NULL; i++) {
        if (command_at(i) != &repl_command && command_at(i) != &help_command) {
            offer(completion, command_at(i)->name, " ");
        }
    }
    for (size_t i = 0; verb_at(i) != NULL; i++) {
        offer(completion, verb_at(i)->name, " ");
    }
}

static void offer_language(Repl *repl, Completion *completion) {
    grundy_result *result = NULL;
    client_set_limits(repl->client);
    grundy_ask(repl->client->game, "names", NULL, &result);
    const grundy_value *names = grundy_member(grundy_data(result), "names");
    for (size_t i = 0; i < grundy_length(names); i++) {
        const grundy_value *name = grundy_item(names, i);
        offer(completion, grundy_text(grundy_member(name, "name")),
              grundy_number(grundy_member(name, "called")) ? "("
              : repl_member_is(name, "role", "keyword")    ? " "
                                                           : "");
    }
    grundy_result_free(result);
}

static size_t start_after(const char *line, size_t end, const char *separators) {
    while (end > 0 && strchr(separators, line[end - 1]) == NULL) {
        end--;
    }
    return end;
}

static const char *word_before(Completion *completion) {
    size_t end = completion->start;
    while (end > 0 && strchr(" \t\"'", completion->line[end - 1]) != NULL) {
        end--;
    }
    size_t start = start_after(completion->line, end, " \t:");
    return scratch_printf(&completion->scratch, "%.*s", (int)(end - start),
                          completion->line + start);
}

void repl_complete(void *data, Completion *completion) {
    Repl *repl = data;
    Client *client = repl->client;
    if (repl->inner.hear != NULL) {
        return;
    }
    const char *line = completion->line;
    const char *rest = NULL;
    const Command *command = command_find(repl_first_word(&completion->scratch, line, &rest));
    completion->start = start_after(line, strlen(line), " \t\"'@");
    const char *sign = completion->start > 0 ? &line[completion->start - 1] : "";
    const char *before = word_before(completion);
    bool is_use = strcmp(before, "use") == 0;
    if (*sign == '@' || strcmp(before, "save") == 0 || (is_use && *sign == '"')) {
        offer_files(completion);
    } else if (is_use || strcmp(before, "examples") == 0) {
        offer_as_after(client, completion, "examples");
    } else if (strcmp(before, "load") == 0 || repl_takes_a_value(before)) {
        offer_as_after(client, completion, *before == '-' ? before : "--use");
    } else if (strcmp(before, "help") == 0) {
        offer_commands(completion, false);
        offer_as_after(client, completion, "help");
    } else if (command != NULL && line[completion->start] == '-') {
        offer_as_after(client, completion, command->name);
    } else {
        completion->start = start_after(line, strlen(line), " \t\"'()[]{},:=<>!|^&+-*/%~.");
        if (completion->start <= strspn(line, " \t:")) {
            offer_commands(completion, true);
        }
        offer_language(repl, completion);
    }
}
