#include "runtime/api/options.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "runtime/base/wording.h"
#include "runtime/session/params.h"
#include "runtime/session/positions.h"
#include "runtime/text/ascii_fold.h"
#include "runtime/text/spelling.h"

static bool is_among(const char *name, const char *words) {
    for (size_t length = 0; *words != '\0'; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        if (length > 0 && strncmp(name, words, length) == 0 &&
            (name[length] == '\0' || words[length - 1] == '.')) {
            return true;
        }
    }
    return false;
}

void options_check(Context *context, const grundy_options *options, const char *known,
                   const char *taker) {
    if (options != NULL && options->is_short_of_memory) {
        fail_with(context, GRUNDY_NO_MEMORY, NULL, "the system has no more memory to give");
    }
    if (options != NULL && (options->is_unbalanced || options->open != 0)) {
        fail(context, "end each list and position once", "the options are not whole");
    }
    for (const Option *option = NULL;
         known != NULL && (option = options_next(options, NULL, option)) != NULL;) {
        if (!is_among(option->name, known) && !is_among(option->name, "typed_line line_number")) {
            fail(context, NULL, "%s takes no option `%s`", taker, option->name);
        }
    }
}

const Option *options_next(const grundy_options *options, const char *name,
                           const Option *previous) {
    size_t at = previous == NULL ? 0 : (size_t)(previous - options->items) + previous->extent;
    for (; options != NULL && at < options->count; at += options->items[at].extent) {
        if (name == NULL || strcmp(options->items[at].name, name) == 0) {
            return &options->items[at];
        }
    }
    return NULL;
}

static const Option *last_named(const grundy_options *options, const char *name) {
    const Option *last = NULL;
    for (const Option *next = NULL; (next = options_next(options, name, next)) != NULL;) {
        last = next;
    }
    return last;
}

_Noreturn static void fail_sort(Study *study, const Option *option, const char *wanted) {
    fail(study->context, NULL, "%s takes %s", WORDING(study->context, option->name, NULL), wanted);
}

static bool has_text(const Option *option) {
    return option->type == OPTION_TEXT || option->type == OPTION_TYPED;
}

static const char *plain_text(Study *study, const Option *option) {
    return fold_text(study->pool, option->text, strlen(option->text));
}

bool options_truth(Study *study, const grundy_options *options, const char *name) {
    const Option *option = last_named(options, name);
    if (option != NULL && option->type != OPTION_TRUTH) {
        fail_sort(study, option, "true or false");
    }
    return option != NULL && option->number != 0;
}

int64_t options_count(Study *study, const grundy_options *options, const char *name, int64_t least,
                      int64_t most, int64_t usual) {
    const Option *option = last_named(options, name);
    if (option == NULL) {
        return usual;
    }
    if (option->type != OPTION_NUMBER && option->type != OPTION_TYPED) {
        fail_sort(study, option, "a whole number");
    }
    int64_t count = option->number;
    const char *word = option->type == OPTION_TYPED ? plain_text(study, option) : NULL;
    if (word != NULL && number_parse(word, strlen(word), &count) != NUMBER_OK) {
        fail(study->context, "write it like 500, 1_000, 1e6 or 2**20",
             "%s takes a whole number below 2**63, not `%s`", WORDING(study->context, name, NULL),
             word);
    }
    if (count < least || count > most) {
        fail(study->context, NULL, "%s must be at %s %" PRId64 ", not %s",
             WORDING(study->context, name, NULL), count < least ? "least" : "most",
             count < least ? least : most,
             word != NULL ? word : pool_printf(study->pool, "%" PRId64, count));
    }
    return count;
}

const char *option_text(Study *study, const Option *option) {
    if (!has_text(option)) {
        fail_sort(study, option, "a text");
    }
    return option->text;
}

const char *options_text(Study *study, const grundy_options *options, const char *name) {
    const Option *option = last_named(options, name);
    return option != NULL ? pool_printf(study->pool, "%s", option_text(study, option)) : NULL;
}

int options_choice(Study *study, const grundy_options *options, const char *name,
                   const char *const *words) {
    const Option *option = last_named(options, name);
    if (option == NULL) {
        return 0;
    }
    const char *word = has_text(option) ? plain_text(study, option) : "";
    Text hint = text_new(study->pool);
    for (int i = 0; words[i] != NULL; i++) {
        if (strcasecmp(word, words[i]) == 0) {
            return i;
        }
        text_printf(&hint, "%s%s", i == 0 ? "write " : " or ",
                    WORDING(study->context, name, words[i]));
    }
    fail(study->context, text_string(&hint), "%s does not take `%s`",
         WORDING(study->context, name, NULL), word);
}

/* Values. */

static Value text_value(Study *study, Arena *arena, const char *text) {
    size_t length = strlen(text);
    Value *items = ARENA_ARRAY(arena, Value, length);
    int64_t count = 0;
    for (size_t at = 0; at < length;) {
        Folded character = fold_at(text + at, length - at);
        if (character.is_invalid) {
            fail(study->context, NULL, "a text must be UTF-8");
        }
        items[count++] = value_integer(character.code);
        at += character.size;
    }
    Value list = value_list_over(arena, items, count);
    list_being_built(list)->is_text = true;
    return list;
}

/* Of several with one name, the first that has so many fields. */
static const Kind *kind_named(Study *study, const char *name, size_t field_count) {
    const Table *table = study->table;
    const Kind *found = table->main_kind;
    found = found != NULL && strcmp(found->name, name) == 0 ? found : NULL;
    Spelling spelling = spelling_begin(name);
    for (size_t i = 0; i < table->kind_count; i++) {
        const Kind *kind = &table->kinds[i];
        bool is_better = found == NULL ||
                         (found->field_count != field_count && kind->field_count == field_count);
        found = is_better && strcmp(kind->name, name) == 0 ? kind : found;
        spelling_offer(&spelling, kind->name);
    }
    if (found != NULL) {
        return found;
    }
    fail(study->context, spelling_hint(study->pool, &spelling, NULL), "%s has no position `%s`",
         study->source->name, name);
}

/* With no kind, its fields are games, which are added up. */
static Value position_value(Study *study, Arena *arena, const char *name, const Value *fields,
                            int64_t count) {
    if (*name == '\0') {
        Filling filling = {study, .pool = study->pool};
        for (int64_t i = 0; i < count; i++) {
            position_give(&filling, fields[i]);
        }
        return value_keep(arena, position_sum(&filling));
    }
    const Kind *kind = kind_named(study, name, (size_t)count);
    if ((size_t)count != kind->field_count) {
        fail(study->context, NULL, "%s has %zu field%s, not %" PRId64, name, kind->field_count,
             kind->field_count == 1 ? "" : "s", count);
    }
    return value_position(position_build(study, kind, fields));
}

static Value value_at_depth(Study *study, Arena *arena, const Option *option, int depth) {
    if (depth > MAX_VALUE_DEPTH) {
        value_fail_too_deep(study->context);
    }
    switch (option->type) {
    case OPTION_NUMBER:
        return value_integer(option->number);
    case OPTION_TRUTH:
        return value_truth(option->number != 0);
    case OPTION_TEXT:
        return text_value(study, arena, option->text);
    case OPTION_TYPED:
        return session_evaluate(study->session, arena, "<value>", option->text);
    default:
        break;
    }
    Value *items = ARENA_ARRAY(arena, Value, option->extent);
    int64_t count = 0;
    for (const Option *item = option + 1; item < option + option->extent; item += item->extent) {
        items[count++] = value_at_depth(study, arena, item, depth + 1);
    }
    return option->type == OPTION_LIST ? value_list_over(arena, items, count)
                                       : position_value(study, arena, option->text, items, count);
}

Value option_value(Study *study, Arena *arena, const Option *option) {
    return value_at_depth(study, arena, option, 0);
}

Value option_for_param(Study *study, Arena *arena, const char *name, const Option *option,
                       Value usual) {
    return option->type == OPTION_TYPED ? params_evaluate(study, arena, name, option->text, usual)
                                        : option_value(study, arena, option);
}
