#include "runtime/text/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void text_add_bytes(Text *text, const char *bytes, size_t length) {
    VEC_RESERVE(text->pool, &text->bytes, length + 1);
    memcpy(text->bytes.items + text->bytes.count, bytes, length);
    text->bytes.count += length;
}

void text_add(Text *text, const char *string) {
    text_add_bytes(text, string, strlen(string));
}

/* Tables print millions of numbers, and printf would be most of their time. */
void text_add_integer(Text *text, int64_t value) {
    char digits[20];
    size_t start = sizeof digits;
    uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    do {
        digits[--start] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest != 0);
    if (value < 0) {
        digits[--start] = '-';
    }
    text_add_bytes(text, digits + start, sizeof digits - start);
}

void text_add_character(Text *text, uint32_t code) {
    static const uint8_t lead[] = {0x00, 0xC0, 0xE0, 0xF0};
    size_t extra = (size_t)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    char bytes[4];
    for (size_t i = extra; i > 0; i--) {
        bytes[i] = (char)(0x80 | (code & 0x3F));
        code >>= 6;
    }
    bytes[0] = (char)(lead[extra] | code);
    text_add_bytes(text, bytes, extra + 1);
}

void text_printf(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    VEC_RESERVE(text->pool, &text->bytes, length + 1);
    va_start(arguments, format);
    vsnprintf(text->bytes.items + text->bytes.count, length + 1, format, arguments);
    va_end(arguments);
    text->bytes.count += length;
}

const char *text_string(Text *text) {
    VEC_RESERVE(text->pool, &text->bytes, 1);
    text->bytes.items[text->bytes.count] = '\0';
    return text->bytes.items;
}

void text_free(Text *text) {
    pool_release(text->pool, text->bytes.items);
    *text = text_new(text->pool);
}

size_t utf8_decode(const char *bytes, size_t available, uint32_t *code) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    uint8_t lead = (uint8_t)bytes[0];
    *code = lead < 0x80 ? lead : UTF8_INVALID;
    size_t extra = (size_t)(lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
    if (extra == 0 || extra >= available || lead >= 0xF8) {
        return 1;
    }
    uint32_t value = lead & (0x3FU >> extra);
    for (size_t i = 1; i <= extra; i++) {
        if (((uint8_t)bytes[i] & 0xC0) != 0x80) {
            return 1;
        }
        value = value << 6 | ((uint8_t)bytes[i] & 0x3F);
    }
    if (value < least[extra] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF)) {
        return 1;
    }
    *code = value;
    return extra + 1;
}

enum { LONGEST_QUOTE = 160 };

const Source *source_of_string(Pool *pool, const char *name, const char *text) {
    Source source = {name, text, strlen(text)};
    return pool_copy(pool, &source, 1, sizeof source);
}

const char *span_quote(Pool *pool, Span span) {
    Text text = text_new(pool);
    const char *source = span.source->text;
    for (size_t at = span.start; at < span.end;) {
        if (text.bytes.count >= LONGEST_QUOTE) {
            text_add(&text, "…");
            break;
        }
        uint32_t code = 0;
        size_t blanks = strspn(source + at, " \t\r\n");
        size_t length = blanks > 0 ? blanks : utf8_decode(source + at, span.end - at, &code);
        if (blanks == 0) {
            text_add_bytes(&text, source + at, length);
        } else if (at + blanks < span.end) {
            text_add(&text, " ");
        }
        at += length;
    }
    return text_string(&text);
}
