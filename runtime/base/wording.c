#include "runtime/base/wording.h"

#include <stdio.h>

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
