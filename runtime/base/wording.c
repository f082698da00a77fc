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

static void append(Sentence *sentence, const char *words) {
    size_t used = strlen(sentence->text);
    size_t length = strnlen(words, sizeof sentence->text - 1 - used);
    memcpy(sentence->text + used, words, length);
    sentence->text[used + length] = '\0';
}

Sentence sentence_of(const Context *context, const char *format, ...) {
    Sentence draft;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(draft.text, sizeof draft.text, format, arguments);
    va_end(arguments);
    Sentence sentence = {0};
    char *rest = draft.text;
    for (char *open, *close;
         (open = strchr(rest, '{')) != NULL && (close = strchr(open, '}')) != NULL;
         rest = close + 1) {
        *open = *close = '\0';
        char *space = strchr(open + 1, ' ');
        if (space != NULL) {
            *space++ = '\0';
        }
        append(&sentence, rest);
        append(&sentence, WORDING(context, open + 1, space));
    }
    append(&sentence, rest);
    return sentence;
}
