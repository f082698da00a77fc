#include "runtime/base/wording.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

Wording wording_of(const Context *context, const char *name, const char *value) {
    const Budget *budget = context->budget;
    Wording wording = {0};
    wording.is_offered = budget->word != NULL && budget->word(budget->word_data, name, value,
                                                              wording.text, sizeof wording.text);
    if (!wording.is_offered) {
        snprintf(wording.text, sizeof wording.text, "`%s%s%s`", name, value != NULL ? ": " : "",
                 value != NULL ? value : "");
    }
    wording.text[sizeof wording.text - 1] = '\0';
    return wording;
}

Wording wording_of_sample(const Context *context, const char *sample) {
    Wording wording = wording_of(context, "shell", NULL);
    char quote = wording.is_offered ? '\'' : '`';
    snprintf(wording.text, sizeof wording.text, "%c%s%c", quote, sample, quote);
    return wording;
}

static void append(Sentence *sentence, const char *words) {
    size_t used = strlen(sentence->text);
    size_t length = strnlen(words, sizeof sentence->text - 1 - used);
    memcpy(sentence->text + used, words, length);
    sentence->text[used + length] = '\0';
}

/* Cuts the text at the two marks, if it has them. */
static bool find_between(char *text, const char *opener, const char *closer, char **open,
                         char **close) {
    *open = strstr(text, opener);
    *close = *open != NULL ? strstr(*open, closer) : NULL;
    if (*close != NULL) {
        **open = **close = '\0';
    }
    return *close != NULL;
}

/* Returns whether the client offers all that the words name. */
static bool append_worded(Sentence *sentence, const Context *context, char *words) {
    bool is_offered = true;
    for (char *open, *close; find_between(words, "{", "}", &open, &close); words = close + 1) {
        char *space = strchr(open + 1, ' ');
        if (space != NULL) {
            *space++ = '\0';
        }
        Wording wording = wording_of(context, open + 1, space);
        is_offered &= wording.is_offered;
        append(sentence, words);
        append(sentence, wording.text);
    }
    append(sentence, words);
    return is_offered;
}

Sentence sentence_of(const Context *context, const char *format, ...) {
    Sentence draft;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(draft.text, sizeof draft.text, format, arguments);
    va_end(arguments);
    Sentence sentence = {0};
    char *rest = draft.text;
    for (char *open, *close; find_between(rest, "[[", "]]", &open, &close); rest = close + 2) {
        append_worded(&sentence, context, rest);
        Sentence advice = {0};
        if (append_worded(&advice, context, open + 2)) {
            append(&sentence, advice.text);
        }
    }
    append_worded(&sentence, context, rest);
    return sentence;
}
