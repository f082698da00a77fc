#include "runtime/clients/cli/scratch.h"

#include <grundy.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* What was asked for follows it. */
union ScratchBlock {
    union ScratchBlock *earlier;
    max_align_t alignment;
};

void say_no_memory(void) {
    fputs("grundy: error: the system has no more memory to give\n", stderr);
}

void exit_for_memory(void) {
    say_no_memory();
    _exit(3);
}

void *scratch_alloc(Scratch *scratch, size_t size) {
    union ScratchBlock *block = size < SIZE_MAX / 2 ? calloc(1, sizeof *block + size) : NULL;
    if (block == NULL) {
        exit_for_memory();
    }
    block->earlier = scratch->latest;
    scratch->latest = block;
    return block + 1;
}

void scratch_free(Scratch *scratch) {
    while (scratch->latest != NULL) {
        union ScratchBlock *block = scratch->latest;
        scratch->latest = block->earlier;
        free(block);
    }
}

char *scratch_vprintf(Scratch *scratch, const char *format, va_list arguments) {
    va_list copy;
    va_copy(copy, arguments);
    int length = vsnprintf(NULL, 0, format, copy);
    va_end(copy);
    size_t size = length < 0 ? SIZE_MAX : (size_t)length + 1;
    char *text = scratch_alloc(scratch, size);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *scratch_printf(Scratch *scratch, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = scratch_vprintf(scratch, format, arguments);
    va_end(arguments);
    return text;
}

char *scratch_plain(Scratch *scratch, const char *typed) {
    size_t size = grundy_plain_text(typed, NULL, 0) + 1;
    char *plain = scratch_alloc(scratch, size);
    grundy_plain_text(typed, plain, size);
    return plain;
}

void *scratch_grow(Scratch *scratch, void *items, size_t count, size_t more, size_t *capacity,
                   size_t item_size) {
    if (count + more <= *capacity) {
        return items;
    }
    *capacity = 2 * (count + more) + 8;
    void *larger = scratch_alloc(scratch, *capacity * item_size);
    return count > 0 ? memcpy(larger, items, count * item_size) : larger;
}

void words_add(Scratch *scratch, Words *words, const char *word) {
    words->items = (const char **)scratch_grow(scratch, (void *)words->items, words->count, 1,
                                               &words->capacity, sizeof *words->items);
    words->items[words->count++] = word;
}

const char *words_hint(Scratch *scratch, const Words *known, const char *word,
                       const char *otherwise) {
    const char *nearest = grundy_nearest(word, known->items, known->count);
    return nearest != NULL ? scratch_printf(scratch, "did you mean `%s`?", nearest) : otherwise;
}

void buffer_add(Scratch *scratch, Buffer *buffer, const char *bytes, size_t length) {
    buffer->bytes =
        scratch_grow(scratch, buffer->bytes, buffer->length, length + 1, &buffer->capacity, 1);
    memcpy(buffer->bytes + buffer->length, bytes, length);
    buffer->length += length;
    buffer->bytes[buffer->length] = '\0';
}

void buffer_printf(Scratch *scratch, Buffer *buffer, const char *format, ...) {
    Scratch brief = {0};
    va_list arguments;
    va_start(arguments, format);
    const char *text = scratch_vprintf(&brief, format, arguments);
    va_end(arguments);
    buffer_add(scratch, buffer, text, strlen(text));
    scratch_free(&brief);
}
