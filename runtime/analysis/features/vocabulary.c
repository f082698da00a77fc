#include "runtime/analysis/features/vocabulary.h"

#include <string.h>

#include "runtime/text/text.h"
#include "runtime/vm/builtins.h"

static bool is_in_name(char byte) {
    unsigned char code = (unsigned char)byte;
    return code >= 0x80 || code == '_' || code == '$' || (code >= '0' && code <= '9') ||
           ((code | ' ') >= 'a' && (code | ' ') <= 'z');
}

static size_t name_length(const char *text) {
    size_t length = 0;
    while (is_in_name(text[length])) {
        length++;
    }
    return length;
}

bool text_mentions(const char *text, const char *name) {
    for (const char *at = strstr(text, name); at != NULL; at = strstr(at + 1, name)) {
        if ((at == text || !is_in_name(at[-1])) && name_length(at) == strlen(name)) {
            return true;
        }
    }
    return false;
}

const char *text_rename(Pool *pool, const char *text, const char *old, const char *new) {
    Text renamed = text_new(pool);
    while (*text != '\0') {
        size_t length = is_in_name(*text) ? name_length(text) : 1;
        bool is_old = length == strlen(old) && memcmp(text, old, length) == 0;
        text_add_bytes(&renamed, is_old ? new : text, is_old ? strlen(new) : length);
        text += length;
    }
    return text_string(&renamed);
}

bool vocabulary_is_taken(const Vocabulary *vocabulary, const char *name) {
    const Table *table = vocabulary->table;
    bool is_taken = false;
    for (size_t i = 0; i < vocabulary->variables.count; i++) {
        is_taken |= strcmp(vocabulary->variables.items[i], name) == 0;
    }
    for (size_t i = 0; i < table->globals.count; i++) {
        const Global *global = &table->globals.items[i];
        is_taken |= global->is_own && global->name != NULL && strcmp(global->name, name) == 0;
    }
    for (size_t i = 0; i < table->kind_count; i++) {
        is_taken |= strcmp(table->kinds[i].name, name) == 0;
    }
    return is_taken;
}

const char *vocabulary_adapt(const Vocabulary *vocabulary, const char *text) {
    Pool *pool = vocabulary->pool;
    Text adapted = text_new(pool);
    /* A def's own names, which are single letters, cannot hide a variable from anything. */
    Vocabulary globals = {.table = vocabulary->table};
    const Vocabulary *for_letters = strncmp(text, "def ", 4) == 0 ? &globals : vocabulary;
    while (*text != '\0') {
        size_t length = name_length(text);
        if (length == 0) {
            text_add_bytes(&adapted, text++, 1);
            continue;
        }
        char *word = pool_printf(pool, "%.*s", (int)length, text);
        const char *name = word;
        for (int number = 2; vocabulary_is_taken(length == 1 ? for_letters : vocabulary, name);
             number++) {
            if (builtin_find(word) != NULL) {
                return NULL;
            }
            name = pool_printf(pool, "%s%d", word, number);
        }
        text_add(&adapted, name);
        pool_release(pool, word);
        text += length;
    }
    return text_string(&adapted);
}

void vocabulary_define(Vocabulary *vocabulary, const char *lines) {
    Pool *pool = vocabulary->pool;
    while (lines != NULL && *lines != '\0') {
        const char *keyword = strncmp(lines, "def ", 4) == 0 ? lines : strstr(lines, "\ndef ") + 1;
        const char *name = keyword + strlen("def ");
        const char *next = strstr(name, "\ndef ");
        size_t length = next != NULL ? (size_t)(next + 1 - lines) : strlen(lines);
        FeatureDef def = {pool_printf(pool, "%.*s", (int)name_length(name), name),
                          pool_printf(pool, "%.*s", (int)length, lines)};
        VEC_PUSH(pool, &vocabulary->defs, def);
        lines += length;
    }
}

bool vocabulary_defines(const Vocabulary *vocabulary, const char *name) {
    for (size_t i = 0; i < vocabulary->defs.count; i++) {
        if (strcmp(vocabulary->defs.items[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

static void add_needed(const Vocabulary *vocabulary, const char *text, bool *is_added, Text *into) {
    for (size_t i = 0; i < vocabulary->defs.count; i++) {
        const FeatureDef *def = &vocabulary->defs.items[i];
        if (!is_added[i] && text_mentions(text, def->name)) {
            is_added[i] = true;
            add_needed(vocabulary, def->text, is_added, into);
            text_add(into, def->text);
        }
    }
}

const char *vocabulary_defs_for(Pool *pool, const Vocabulary *vocabulary, const char *text) {
    Text defs = text_new(pool);
    add_needed(vocabulary, text, POOL_ARRAY(pool, bool, vocabulary->defs.count), &defs);
    return text_string(&defs);
}

const char *fill_blank(Pool *pool, const char *text, const char *old, const char *new) {
    const char *at = strstr(text, old);
    if (at == NULL) {
        return text;
    }
    return pool_printf(pool, "%.*s%s%s", (int)(at - text), text, new,
                       fill_blank(pool, at + strlen(old), old, new));
}
