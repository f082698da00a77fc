#include "runtime/clients/cli/repl/words.h"

#include <ctype.h>
#include <string.h>

size_t repl_name_length(const char *text) {
    size_t length = 0;
    while ((uint8_t)text[length] >= 0x80 || text[length] == '_' || isalnum((uint8_t)text[length])) {
        length++;
    }
    return isdigit((uint8_t)text[0]) ? 0 : length;
}

/* Past the quote that closes this one; one that is never closed is an ordinary character. */
static const char *skip_quoted(const char *quote) {
    for (const char *at = quote + 1; *at != '\0'; at++) {
        if (*at == *quote) {
            return at + 1;
        }
        at += at[0] == '\\' && at[1] != '\0';
    }
    return quote + 1;
}

static Words split(Scratch *scratch, const char *text) {
    Words words = {0};
    for (text += strspn(text, " \t"); *text != '\0' && *text != '#'; text += strspn(text, " \t")) {
        const char *end = text;
        for (int depth = 0; *end != '\0' && (depth > 0 || (*end != ' ' && *end != '\t'));) {
            depth += (strchr("([{", *end) != NULL) - (strchr(")]}", *end) != NULL);
            end = *end == '"' || *end == '\'' ? skip_quoted(end) : end + 1;
        }
        words_add(scratch, &words, scratch_printf(scratch, "%.*s", (int)(end - text), text));
        text = end;
    }
    return words;
}

static const char *unquote(Scratch *scratch, const char *word, const char *quotes) {
    size_t length = strlen(word);
    bool is_quoted = length > 1 && strchr(quotes, word[0]) && skip_quoted(word) == word + length;
    return is_quoted ? scratch_printf(scratch, "%.*s", (int)length - 2, word + 1) : word;
}

/* In `n -k`, -k is part of the query. */
static bool is_option(const char *word) {
    return (strncmp(word, "--", 2) == 0 && isalpha((uint8_t)word[2])) || strcmp(word, "-o") == 0 ||
           strcmp(word, "-h") == 0;
}

bool repl_takes_a_value(const char *word) {
    Flag flag = flag_named(word, strlen(word));
    return flag != FLAG_COUNT && flag_info(flag)->value != NULL;
}

static bool is_among(const char *word, const char *const *words) {
    while (*words != NULL && strcmp(word, *words) != 0) {
        words++;
    }
    return *words != NULL;
}

/* A lone + stays a word, so that `3 + 4` is two positions, as it is for a shell. */
static bool belong_together(const char *before, const char *word) {
    static const char *const links[] = {"for", "where", "if", "then", "else",
                                        "in",  "and",   "or", "not",  NULL};
    if (strcmp(before, "+") == 0 || strcmp(word, "+") == 0 || word[0] == '@') {
        return false;
    }
    return strchr("+-*/%^&|<>=.", before[strlen(before) - 1]) != NULL ||
           strchr("*/%^&|<>=!.", word[0]) != NULL || strcmp(word, "-") == 0 ||
           is_among(before, links) || is_among(word, links);
}

static void add_arguments(Scratch *scratch, Words *words, const Words *loose, WordStyle style) {
    for (size_t i = 0; i < loose->count;) {
        Buffer joined = {0};
        buffer_printf(scratch, &joined, "%s", loose->items[i++]);
        while (i < loose->count && style != WORDS_PLAIN &&
               (style == WORDS_QUERY || belong_together(loose->items[i - 1], loose->items[i]))) {
            buffer_printf(scratch, &joined, " %s", loose->items[i++]);
        }
        words_add(scratch, words,
                  unquote(scratch, buffer_string(&joined), style == WORDS_TEXTS ? "'" : "'\""));
    }
}

/* The k=2 of `where k=2` is no param. */
static bool continues_a_clause(const Words *loose) {
    const char *before = loose->count > 0 ? loose->items[loose->count - 1] : " ";
    return strcmp(before, "where") == 0 || strcmp(before, "param") == 0 ||
           before[strlen(before) - 1] == ',';
}

static const char *unquote_value(Scratch *scratch, const char *word, const char *quotes) {
    const char *equals = strchr(word, '=');
    return equals == NULL ? word
                          : scratch_printf(scratch, "%.*s%s", (int)(equals + 1 - word), word,
                                           unquote(scratch, equals + 1, quotes));
}

Words repl_words(Scratch *scratch, const char *text, WordStyle style) {
    Words all = split(scratch, text);
    Words words = {0};
    Words loose = {0};
    for (size_t i = 0; i < all.count; i++) {
        const char *word = all.items[i];
        const char *bare = unquote(scratch, word, "'\"");
        if (is_option(word)) {
            words_add(scratch, &words, unquote_value(scratch, word, "'\""));
            if (repl_takes_a_value(word) && i + 1 < all.count) {
                words_add(scratch, &words, unquote(scratch, all.items[++i], "'\""));
            }
        } else if (assignment_read(scratch, bare, &(Assignment){0}) &&
                   !continues_a_clause(&loose)) {
            words_add(scratch, &words, unquote_value(scratch, bare, "'"));
        } else if (strcmp(word, "--") != 0) {
            words_add(scratch, &loose, word);
        }
    }
    words_add(scratch, &words, "--");
    add_arguments(scratch, &words, &loose, style);
    return words;
}
