/* A client's options belong to no game, so they live in the C library's memory. */
#include <stdlib.h>
#include <string.h>

#include "runtime/api/options.h"

/* Stands in for options that could not be made, so that no caller has to check. */
static const grundy_options refused = {.is_short_of_memory = true};

grundy_options *grundy_options_new(void) {
    grundy_options *options = calloc(1, sizeof *options);
    return options != NULL ? options : (grundy_options *)&refused;
}

void grundy_options_free(grundy_options *options) {
    if (options == NULL || options == &refused) {
        return;
    }
    for (size_t i = 0; i < options->count; i++) {
        free(options->items[i].owned);
    }
    free(options->items);
    free(options);
}

static bool make_room(grundy_options *options) {
    if (options->count < options->capacity) {
        return true;
    }
    size_t capacity = 2 * options->capacity + 8;
    Option *items = capacity < SIZE_MAX / sizeof *items
                        ? realloc(options->items, capacity * sizeof *items)
                        : NULL;
    if (items != NULL) {
        options->items = items;
        options->capacity = capacity;
    }
    return items != NULL;
}

/* An item's name is not kept. Both strings share one block. */
static bool copy_strings(Option *option, const char *name, const char *text) {
    size_t name_size = strlen(name) + 1;
    size_t text_size = strlen(text) + 1;
    option->name = option->text = "";
    if (name_size + text_size == 2) {
        return true;
    }
    option->owned = malloc(name_size + text_size);
    if (option->owned != NULL) {
        option->name = memcpy(option->owned, name, name_size);
        option->text = memcpy(option->owned + name_size, text, text_size);
    }
    return option->owned != NULL;
}

static void add(grundy_options *options, OptionType type, const char *name, const char *text,
                int64_t number) {
    if (options == NULL || options->is_short_of_memory) {
        return;
    }
    Option option = {type, .number = number, .extent = 1};
    if (!make_room(options) ||
        !copy_strings(&option, name != NULL && options->open == 0 ? name : "",
                      text != NULL ? text : "")) {
        options->is_short_of_memory = true;
        return;
    }
    options->items[options->count++] = option;
    if (type == OPTION_LIST || type == OPTION_POSITION) {
        /* Until it ends, its extent remembers what it is inside. */
        options->items[options->count - 1].extent = options->open;
        options->open = options->count;
    }
}

void grundy_add_number(grundy_options *options, const char *name, int64_t number) {
    add(options, OPTION_NUMBER, name, NULL, number);
}

void grundy_add_truth(grundy_options *options, const char *name, bool truth) {
    add(options, OPTION_TRUTH, name, NULL, truth);
}

void grundy_add_text(grundy_options *options, const char *name, const char *text) {
    add(options, OPTION_TEXT, name, text, 0);
}

void grundy_add_typed(grundy_options *options, const char *name, const char *typed) {
    add(options, OPTION_TYPED, name, typed, 0);
}

void grundy_begin_list(grundy_options *options, const char *name) {
    add(options, OPTION_LIST, name, NULL, 0);
}

void grundy_begin_position(grundy_options *options, const char *name, const char *kind) {
    add(options, OPTION_POSITION, name, kind, 0);
}

void grundy_end(grundy_options *options) {
    if (options == NULL || options->is_short_of_memory) {
        return;
    }
    if (options->open == 0) {
        options->is_unbalanced = true;
        return;
    }
    size_t index = options->open - 1;
    options->open = options->items[index].extent;
    options->items[index].extent = options->count - index;
}
