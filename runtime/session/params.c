#include "runtime/session/params.h"

#include <string.h>

#include "runtime/base/wording.h"
#include "runtime/session/boards.h"
#include "runtime/session/graphs.h"
#include "runtime/text/ascii_fold.h"
#include "runtime/text/spelling.h"
#include "runtime/value/graph/word.h"

static bool is_settable(const Global *global) {
    return global->is_param && global->is_own;
}

static int find_param(Study *study, const char *name) {
    name = fold_text(study->pool, name, strlen(name));
    int found = session_find_param(study->session, name);
    if (found >= 0) {
        return found;
    }
    Spelling spelling = spelling_begin(name);
    Text known = text_new(study->pool);
    for (size_t i = 0; i < study->table->globals.count; i++) {
        const Global *global = &study->table->globals.items[i];
        if (is_settable(global)) {
            spelling_offer(&spelling, global->name);
            text_printf(&known, "%s%s",
                        known.bytes.count ? ", " : "its params are: ", global->name);
        }
    }
    const char *otherwise = known.bytes.count ? text_string(&known) : "it has no params";
    fail(study->context, spelling_hint(study->pool, &spelling, otherwise), "%s has no param `%s`",
         study->source->name, name);
}

static void show_warning(void *study, const Diagnostic *warning) {
    study_tell(study, warning);
}

Sheet params_open_file(Study *study, Pool *pool, const char *path) {
    Sheet sheet = sheet_new(lines_open(pool, path), study->layout);
    sheet.shares_skip = study->layout.is_shared;
    sheet.warn = show_warning;
    sheet.warn_data = study;
    study->reading = sheet.reader;
    return sheet;
}

Value params_read_file(Study *study, Arena *arena, const char *path, ListShape shape) {
    GraphRequest request = graph_request(path);
    Sheet sheet = params_open_file(study, arena->pool,
                                   request.reading == READING_NUMBERS ? request.path : path);
    Value list = sheet_list(&sheet, arena, shape);
    study->reading = NULL;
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
static void refuse_thousands(Study *study, const char *name, const char *typed, const char *list) {
    for (const char *comma = list; (comma = strstr(comma, ",0")) != NULL; comma++) {
        if (strspn(comma + 1, "0123456789") == 3 && strchr(list, '"') == NULL) {
            fail(study->context,
                 "leave the comma out for one number, or put a space after it for two",
                 "a comma in `%s=%s` may be a thousands separator", name, typed);
        }
    }
}

Value params_evaluate(Study *study, Arena *arena, const char *name, const char *typed,
                      Value usual) {
    Pool *pool = arena->pool;
    Value graph;
    if (graphs_read_param(study, arena, typed, usual, &graph)) {
        return graph;
    }
    if (typed[0] == '\0' || strcmp(typed, "@") == 0) {
        fail(study->context,
             SENTENCE(study->context, "[[write {param VALUE} or {param @FILE} with no space; ]]"
                                      "an empty list is []"),
             "`%s=%s` needs a value", name, typed);
    }
    Value board;
    if (usual.type == VALUE_BOARD && boards_read_typed(study, arena, typed, &board)) {
        return board;
    }
    if (typed[0] == '@') {
        Value numbers = params_read_file(study, arena, typed + 1, shape_of(usual));
        bool is_lone = usual.type == VALUE_INTEGER && numbers.list->length == 1;
        return is_lone ? list_item(numbers.list, 0) : numbers;
    }
    const char *text = typed;
    const char *signs = fold_signs(pool, text);
    if (is_bare_list(signs)) {
        refuse_thousands(study, name, typed, signs);
        text = pool_printf(pool, "[%s]", text);
    }
    Value value = session_evaluate(study->session, arena, pool_printf(pool, "<%s>", name), text);
    if (usual.type == VALUE_LIST && value.type == VALUE_INTEGER) {
        return value_list(arena, &value, 1);
    }
    return value;
}

static bool is_same_type(Value usual, Value value) {
    return usual.type == value.type || (value_acts_as_game(usual) && value_acts_as_game(value));
}

Value params_usual(Study *study, Arena *arena, const char *name) {
    return value_keep(arena, session_global(study->session, find_param(study, name)));
}

void params_set(Study *study, const char *name, Value usual, Value value) {
    if (value.type == VALUE_LIST && value.list->is_text) {
        const char *word = graph_word_of_text(&study->arena, value.list);
        if (word[0] != '@') {
            graphs_read_param(study, &study->arena, word, usual, &value);
        }
    }
    if (value_is_figure(usual) && value.type == VALUE_LIST) {
        value = boards_call(study, &study->arena, usual.type == VALUE_BOARD ? "board" : "graph",
                            &value, 1);
    }
    if (!is_same_type(usual, value)) {
        const char *shown = value_string(study->pool, study->store, usual, PRINT_BRIEF);
        fail(study->context, pool_printf(study->pool, "its default is %s=%s", name, shown),
             "the param `%s` is %s, but was given %s", name, value_type_name(usual),
             value_type_name(value));
    }
    session_set_param(study->session, find_param(study, name), value);
}

Setup params_in_force(Study *study) {
    const Table *table = study->table;
    Setup setup = {study->source->name, table,
                   POOL_ARRAY(study->pool, const char *, table->globals.count),
                   POOL_ARRAY(study->pool, Value, table->globals.count), 0};
    for (size_t i = 0; i < table->globals.count; i++) {
        if (is_settable(&table->globals.items[i])) {
            setup.names[setup.count] = table->globals.items[i].name;
            setup.values[setup.count++] =
                value_keep(&study->arena, session_global(study->session, (int)i));
        }
    }
    return setup;
}
