/* A growing string, and UTF-8. */
#ifndef GRUNDY_TEXT_TEXT_H
#define GRUNDY_TEXT_TEXT_H

#include "runtime/base/pool.h"

typedef struct {
    Pool *pool;
    VEC(char) bytes;
} Text;

static inline Text text_new(Pool *pool) {
    return (Text){.pool = pool};
}

void text_add(Text *text, const char *string);
void text_add_bytes(Text *text, const char *bytes, size_t length);
void text_add_integer(Text *text, int64_t value);
void text_add_character(Text *text, uint32_t code);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2);
/* The text so far with a zero after it; valid until more is added, and owned by the pool. */
const char *text_string(Text *text);
void text_free(Text *text);

/* In the pool, since an error may point into it. Neither string is copied. */
const Source *source_of_string(Pool *pool, const char *name, const char *text);

/* A file's text on one line, cut if it is long. */
const char *span_quote(Pool *pool, Span span);

enum { UTF8_INVALID = 0xFFFD };

/* Decodes the character at `bytes` and returns its length, at least 1. A byte that starts no valid
 * sequence gives UTF8_INVALID and 1. */
size_t utf8_decode(const char *bytes, size_t available, uint32_t *code);

#endif
