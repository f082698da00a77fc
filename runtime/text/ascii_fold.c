#include "runtime/text/ascii_fold.h"

#include <string.h>

enum { END_OF_FILE = 0x1A, FULL_WIDTH = 0xFF01, FULL_WIDTH_LAST = 0xFF5E };

/* In order. What cannot be seen stands for nothing, so that text means what it seems to. But a
 * byte-order mark is a space: it shows where two files were joined. */
static const struct {
    uint32_t first, last;
    const char *plain;
} FORMS[] = {
    {0x1A, 0x1A, ""},       {0xA0, 0xA0, " "},      {0xAD, 0xAD, ""},       {0xB5, 0xB5, "μ"},
    {0xD7, 0xD7, "*"},      {0xF7, 0xF7, "/"},      {0x2C6, 0x2C6, "^"},    {0x34F, 0x34F, ""},
    {0x1680, 0x1680, " "},  {0x180E, 0x180E, ""},   {0x2000, 0x200A, " "},  {0x200B, 0x200F, ""},
    {0x2010, 0x2013, "-"},  {0x2018, 0x201B, "'"},  {0x201C, 0x201F, "\""}, {0x2025, 0x2026, ".."},
    {0x202F, 0x202F, " "},  {0x205F, 0x205F, " "},  {0x2060, 0x2060, ""},   {0x210E, 0x210E, "h"},
    {0x2126, 0x2126, "Ω"},  {0x212A, 0x212A, "K"},  {0x212B, 0x212B, "Å"},  {0x2192, 0x2192, "->"},
    {0x2212, 0x2212, "-"},  {0x2215, 0x2215, "/"},  {0x2217, 0x2217, "*"},  {0x2236, 0x2236, ":"},
    {0x2254, 0x2254, ":="}, {0x2260, 0x2260, "!="}, {0x2264, 0x2264, "<="}, {0x2265, 0x2265, ">="},
    {0x2266, 0x2266, "<="}, {0x2267, 0x2267, ">="}, {0x27F6, 0x27F6, "->"}, {0x2A7D, 0x2A7D, "<="},
    {0x2A7E, 0x2A7E, ">="}, {0x3000, 0x3000, " "},  {0x3001, 0x3001, ","},  {0x3002, 0x3002, "."},
    {0x300A, 0x300A, "<"},  {0x300B, 0x300B, ">"},  {0x3010, 0x3010, "["},  {0x3011, 0x3011, "]"},
    {0xFE00, 0xFE0F, ""},   {0xFEFF, 0xFEFF, " "},  {0xE0100, 0xE01EF, ""},
};

/* The ASCII character of which this is a copy in another width or typeface, or 0. */
static char copied_from(uint32_t code) {
    if (code >= FULL_WIDTH && code <= FULL_WIDTH_LAST) {
        return (char)(code - FULL_WIDTH + '!');
    }
    if (code >= 0x1D400 && code <= 0x1D49B) { /* the bold and italic letters of equations */
        uint32_t letter = (code - 0x1D400) % 52;
        return (char)(letter < 26 ? 'A' + letter : 'a' + letter - 26);
    }
    return '\0';
}

/* Of bytes that are not UTF-8, only these mean one thing whatever the file's encoding: Latin-1's
 * no-break space, and GBK's space and its full-width copy of ASCII. */
static void read_legacy(Typed *typed, const uint8_t *bytes, size_t available) {
    uint8_t second = available > 1 ? bytes[1] : 0;
    if (bytes[0] == 0xA0) {
        typed->code = 0xA0;
    } else if (bytes[0] == 0xA1 && second == 0xA1) {
        *typed = (Typed){.code = 0x3000, .size = 2};
    } else if (bytes[0] == 0xA3 && second >= 0xA1 && second <= 0xFD) {
        *typed = (Typed){.code = FULL_WIDTH + second - 0xA1U, .size = 2};
    } else {
        typed->is_invalid = true;
    }
}

Typed typed_at(const char *bytes, size_t available) {
    if ((uint8_t)bytes[0] < 0x80 && bytes[0] != END_OF_FILE) {
        return (Typed){.code = (uint8_t)bytes[0], .size = 1, .plain = {bytes[0]}};
    }
    Typed typed = {0};
    typed.size = (uint32_t)utf8_decode(bytes, available, &typed.code);
    if (typed.code == UTF8_INVALID && typed.size == 1) {
        read_legacy(&typed, (const uint8_t *)bytes, available);
    }
    typed.plain[0] = copied_from(typed.code);
    typed.is_folded = typed.plain[0] != '\0';
    for (size_t i = 0; i < COUNT_OF(FORMS) && FORMS[i].first <= typed.code; i++) {
        if (typed.code <= FORMS[i].last) {
            memcpy(typed.plain, FORMS[i].plain, strlen(FORMS[i].plain));
            typed.is_folded = true;
        }
    }
    if (!typed.is_folded) {
        memcpy(typed.plain, bytes, typed.size);
    }
    return typed;
}

bool typed_is_plain(const char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if ((uint8_t)bytes[i] >= 0x80 || bytes[i] == END_OF_FILE) {
            return false;
        }
    }
    return true;
}

uint32_t typed_accented(uint32_t letter, uint32_t accent) {
    /* From U+00E0 on: each letter, and its accent counted from U+0300. Capitals lie 32 before. */
    static const char letters[] = "aaaaaa ceeeeiiii nooooo  uuuuy";
    static const uint8_t accents[] = {0, 1, 2, 3, 8, 10, 0, 39, 0, 1, 2, 8, 0, 1, 2,
                                      8, 0, 3, 0, 1, 2,  3, 8,  0, 0, 0, 1, 2, 8, 1};
    for (uint32_t i = 0; i < COUNT_OF(accents) && accent >= 0x300 && letter >= 'A'; i++) {
        if ((letter | 0x20) == (uint32_t)letters[i] && accent == 0x300U + accents[i]) {
            return 0xC0 + (letter & 0x20) + i;
        }
    }
    return 0;
}

static void add_folded(Text *text, Typed typed) {
    size_t count = text->bytes.count;
    uint32_t joined = count ? typed_accented((uint8_t)text->bytes.items[count - 1], typed.code) : 0;
    if (joined != 0) {
        text->bytes.count--;
        text_add_character(text, joined);
    } else {
        text_add_bytes(text, typed.plain, typed.is_folded ? strlen(typed.plain) : typed.size);
    }
}

char *typed_fold(Pool *pool, const char *bytes, size_t length) {
    if (typed_is_plain(bytes, length)) {
        return memcpy(POOL_ARRAY(pool, char, length + 1), bytes, length);
    }
    Text text = text_new(pool);
    for (size_t at = 0; at < length;) {
        Typed typed = typed_at(bytes + at, length - at);
        add_folded(&text, typed);
        at += typed.size;
    }
    text_string(&text);
    return text.bytes.items;
}

char *typed_fold_signs(Pool *pool, const char *string) {
    Text text = text_new(pool);
    Typed quote = {0}; /* that is open; a straight one is closed only by a straight one */
    bool is_escaped = false;
    for (size_t at = 0, length = strlen(string); at < length;) {
        Typed typed = typed_at(string + at, length - at);
        if (quote.size == 0) {
            quote = typed_is(typed, '"') || typed_is(typed, '\'') ? typed : quote;
            add_folded(&text, typed);
        } else if (!is_escaped && typed_is(typed, quote.plain[0]) &&
                   (quote.is_folded || !typed.is_folded)) {
            quote.size = 0;
            add_folded(&text, typed);
        } else {
            is_escaped = !is_escaped && typed.code == '\\';
            text_add_bytes(&text, string + at, typed.size);
        }
        at += typed.size;
    }
    text_string(&text);
    return text.bytes.items;
}
