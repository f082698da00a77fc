#include "runtime/clients/cli/suggest.h"

#include <string.h>

/* Bare numbers can fill one list, if it is not empty. */
static bool can_be_bare(const Kind *kind, const Value *fields) {
    size_t lists = 0;
    for (size_t i = 0; i < kind->field_count; i++) {
        if (fields[i].type == VALUE_LIST && (++lists > 1 || fields[i].list->length == 0)) {
            return false;
        }
    }
    return true;
}

const char *suggest_position(App *app, const Kind *kind, const Value *fields) {
    Text text = text_new(app->pool);
    bool is_bare = can_be_bare(kind, fields);
    if (!is_bare) {
        text_printf(&text, "'%s(", kind->name);
    }
    for (size_t i = 0; i < kind->field_count; i++) {
        Value field = fields[i];
        bool is_spread = is_bare && field.type == VALUE_LIST;
        for (int64_t j = 0; j < (is_spread ? field.list->length : 1); j++) {
            text_add(&text, i == 0 && j == 0 ? "" : is_bare ? " " : ", ");
            print_value(&text, app->store, is_spread ? list_item(field.list, j) : field,
                        PRINT_WHOLE);
        }
    }
    text_add(&text, is_bare ? "" : ")'");
    return text_string(&text);
}

static const char *shell_word(Pool *pool, const char *word) {
    if (strpbrk(word, " !\"#$&'()*;<>?[\\]`{|}~") == NULL) {
        return word;
    }
    Text text = text_new(pool);
    for (text_add(&text, "'"); *word != '\0'; word++) {
        text_add_bytes(&text, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    }
    text_add(&text, "'");
    return text_string(&text);
}

/* The command carries the params over, so that it asks about the same game. */
void suggest(App *app, const char *command, const char *arguments) {
    Text line = text_new(app->pool);
    text_printf(&line, "  grundy %s %s%s%s", command, shell_word(app->pool, app->game),
                *arguments ? " " : "", arguments);
    for (size_t i = 0; i < app->options.settings.count; i++) {
        Setting setting = app->options.settings.items[i];
        text_printf(&line, " %s=%s", setting.name, shell_word(app->pool, setting.value));
    }
    text_add(&line, app->options.misere ? " --misere" : "");
    output_styled(&app->out, STYLE_PLAIN, text_string(&line));
    output_byte(&app->out, '\n');
}
