#include "runtime/session/params.h"

#include <string.h>

#include "runtime/report/answers/kind.h"
#include "runtime/report/json.h"
#include "runtime/text/ascii_fold.h"

static bool is_settable(const Global *global) {
    return global->is_param && global->is_own;
}

static int find_param(App *app, const char *name) {
    name = typed_fold(app->pool, name, strlen(name));
    int found = session_find_param(app->session, name);
    if (found >= 0) {
        return found;
    }
    Spelling spelling = spelling_begin(name);
    Text known = text_new(app->pool);
    for (size_t i = 0; i < app->table->globals.count; i++) {
        const Global *global = &app->table->globals.items[i];
        if (is_settable(global)) {
            spelling_offer(&spelling, global->name);
            text_printf(&known, "%s%s",
                        known.bytes.count ? ", " : "its params are: ", global->name);
        }
    }
    const char *otherwise = known.bytes.count ? text_string(&known) : "it has no params";
    fail(&app->context, spelling_hint(app->pool, &spelling, otherwise), "%s has no param `%s`",
         app->source->name, name);
}

static void show_warning(void *app, const Diagnostic *warning) {
    app_show(app, warning);
}

static size_t count_files(const Options *options) {
    size_t count = options->against != NULL;
    for (size_t i = 0; i < options->arguments.count; i++) {
        const char *word = options->arguments.items[i];
        count += word[0] == '@' || strcmp(word, "-") == 0;
    }
    for (size_t i = 0; i < options->settings.count; i++) {
        count += options->settings.items[i].value[0] == '@';
    }
    return count;
}

Sheet params_open_file(App *app, Pool *pool, const char *path) {
    Sheet sheet = sheet_new(lines_open(pool, path), app->options.layout);
    sheet.shares_skip = count_files(&app->options) > 1;
    sheet.warn = show_warning;
    sheet.warn_data = app;
    app->reading = sheet.reader;
    return sheet;
}

Value params_read_file(App *app, Arena *arena, const char *path, ListShape shape) {
    Sheet sheet = params_open_file(app, arena->pool, path);
    Value list = sheet_list(&sheet, arena, shape);
    app->reading = NULL;
    return list;
}

static ListShape shape_of(Value usual) {
    ListShape shape = {0};
    if (usual.type != VALUE_LIST || usual.list->items == NULL) {
        return shape;
    }
    for (int64_t i = 0; i < usual.list->length; i++) {
        Value item = usual.list->items[i];
        size_t width = item.type == VALUE_LIST ? (size_t)item.list->length : 0;
        shape.is_nested |= item.type == VALUE_LIST;
        shape.width = i == 0 || width == shape.width ? width : 0;
    }
    return shape;
}

/* Whether a comma stands outside all brackets and quotes. */
static bool is_bare_list(const char *text) {
    int depth = 0;
    char quote = '\0';
    for (; *text != '\0'; text++) {
        if (quote != '\0' && *text == '\\' && text[1] != '\0') {
            text++;
        } else if (quote != '\0') {
            quote = (char)(*text == quote ? '\0' : quote);
        } else if (*text == '"' || *text == '\'') {
            quote = *text;
        } else if (*text == ',' && depth == 0) {
            return true;
        } else {
            depth += (strchr("([{", *text) != NULL) - (strchr(")]}", *text) != NULL);
        }
    }
    return false;
}

/* Nobody pads an item of a list with zeros, so S=1,000 is not meant as [1, 0]. */
static void refuse_thousands(App *app, Setting setting, const char *list) {
    for (const char *comma = list; (comma = strstr(comma, ",0")) != NULL; comma++) {
        if (strspn(comma + 1, "0123456789") == 3 && strchr(list, '"') == NULL) {
            fail(&app->context,
                 "leave the comma out for one number, or put a space after it for two",
                 "a comma in `%s=%s` may be a thousands separator", setting.name, setting.value);
        }
    }
}

static Value read_setting(App *app, Pool *pool, Arena *arena, Setting setting, Value usual) {
    if (setting.value[0] == '\0' || strcmp(setting.value, "@") == 0) {
        fail(&app->context, "write NAME=VALUE or NAME=@FILE with no space; an empty list is []",
             "`%s=%s` needs a value", setting.name, setting.value);
    }
    if (setting.value[0] == '@') {
        Value numbers = params_read_file(app, arena, setting.value + 1, shape_of(usual));
        bool is_lone = usual.type == VALUE_INTEGER && numbers.list->length == 1;
        return is_lone ? list_item(numbers.list, 0) : numbers;
    }
    const char *text = setting.value;
    const char *signs = typed_fold_signs(pool, text);
    if (is_bare_list(signs)) {
        refuse_thousands(app, setting, signs);
        text = pool_printf(pool, "[%s]", text);
    }
    Value value =
        session_evaluate(app->session, arena, pool_printf(pool, "<%s>", setting.name), text);
    if (usual.type == VALUE_LIST && value.type == VALUE_INTEGER) {
        return value_list(arena, &value, 1);
    }
    return value;
}

static bool is_same_type(Value usual, Value value) {
    return usual.type == value.type || (value_acts_as_game(usual) && value_acts_as_game(value));
}

Value params_evaluate(App *app, Arena *arena, Setting setting, Value *usual) {
    *usual = value_keep(arena, session_global(app->session, find_param(app, setting.name)));
    return read_setting(app, arena->pool, arena, setting, *usual);
}

void params_set(App *app, const char *name, Value usual, Value value) {
    if (!is_same_type(usual, value)) {
        const char *shown = value_string(app->pool, app->store, usual, PRINT_BRIEF);
        fail(&app->context, pool_printf(app->pool, "its default is %s=%s", name, shown),
             "the param `%s` is %s, but was given %s", name, value_type_name(usual),
             value_type_name(value));
    }
    session_set_param(app->session, find_param(app, name), value);
}

void params_apply(App *app, Pool *pool) {
    for (size_t i = 0; i < app->options.settings.count; i++) {
        Setting setting = app->options.settings.items[i];
        Pool *scratch = pool_new(pool);
        Arena arena = arena_new(scratch);
        Value usual;
        Value value = params_evaluate(app, &arena, setting, &usual);
        params_set(app, setting.name, usual, value);
        pool_free(scratch);
    }
}

void params_describe(App *app) {
    output_styled(&app->out, STYLE_BOLD, app->source->name);
    OUTPUT_PRINTF(&app->out, ": %s", convention_name(app->table));
    for (size_t i = 0; i < app->table->globals.count; i++) {
        if (is_settable(&app->table->globals.items[i])) {
            Value value = session_global(app->session, (int)i);
            output_add(&app->out, ", ");
            output_styled(&app->out, STYLE_PLAIN, app->table->globals.items[i].name);
            output_add(&app->out, " = ");
            output_value(&app->out, app->store, value, PRINT_BRIEF);
        }
    }
    output_byte(&app->out, '\n');
}

void params_describe_json(App *app) {
    json_string_member(&app->out, "file", app->source->name);
    json_string_member(&app->out, "convention", convention_name(app->table));
    json_key(&app->out, "params");
    output_byte(&app->out, '{');
    for (size_t i = 0; i < app->table->globals.count; i++) {
        if (is_settable(&app->table->globals.items[i])) {
            json_key(&app->out, app->table->globals.items[i].name);
            json_value(&app->out, app->store, session_global(app->session, (int)i));
        }
    }
    output_byte(&app->out, '}');
}
