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
static void read_legacy(Folded *folded, const uint8_t *bytes, size_t available) {
    uint8_t second = available > 1 ? bytes[1] : 0;
    if (bytes[0] == 0xA0) {
        folded->code = 0xA0;
    } else if (bytes[0] == 0xA1 && second == 0xA1) {
        *folded = (Folded){.code = 0x3000, .size = 2};
    } else if (bytes[0] == 0xA3 && second >= 0xA1 && second <= 0xFD) {
        *folded = (Folded){.code = FULL_WIDTH + second - 0xA1U, .size = 2};
    } else {
        folded->is_invalid = true;
    }
}

Folded fold_at(const char *bytes, size_t available) {
    if ((uint8_t)bytes[0] < 0x80 && bytes[0] != END_OF_FILE) {
        return (Folded){.code = (uint8_t)bytes[0], .size = 1, .plain = {bytes[0]}};
    }
    Folded folded = {0};
    folded.size = (uint32_t)utf8_decode(bytes, available, &folded.code);
    if (folded.code == UTF8_INVALID && folded.size == 1) {
        read_legacy(&folded, (const uint8_t *)bytes, available);
    }
    folded.plain[0] = copied_from(folded.code);
    folded.is_folded = folded.plain[0] != '\0';
    for (size_t i = 0; i < COUNT_OF(FORMS) && FORMS[i].first <= folded.code; i++) {
        if (folded.code <= FORMS[i].last) {
            memcpy(folded.plain, FORMS[i].plain, strlen(FORMS[i].plain));
            folded.is_folded = true;
        }
    }
    if (!folded.is_folded) {
        memcpy(folded.plain, bytes, folded.size);
    }
    return folded;
}

bool fold_is_needless(const char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if ((uint8_t)bytes[i] >= 0x80 || bytes[i] == END_OF_FILE) {
            return false;
        }
    }
    return true;
}

uint32_t fold_accent(uint32_t letter, uint32_t accent) {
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

static void add_folded(Text *text, Folded folded) {
    size_t count = text->bytes.count;
    uint32_t joined = count ? fold_accent((uint8_t)text->bytes.items[count - 1], folded.code) : 0;
    if (joined != 0) {
        text->bytes.count--;
        text_add_character(text, joined);
    } else {
        text_add_bytes(text, folded.plain, folded.is_folded ? strlen(folded.plain) : folded.size);
    }
}

char *fold_text(Pool *pool, const char *bytes, size_t length) {
    if (fold_is_needless(bytes, length)) {
        return memcpy(POOL_ARRAY(pool, char, length + 1), bytes, length);
    }
    Text text = text_new(pool);
    for (size_t at = 0; at < length;) {
        Folded folded = fold_at(bytes + at, length - at);
        add_folded(&text, folded);
        at += folded.size;
    }
    text_string(&text);
    return text.bytes.items;
}

char *fold_span(Pool *pool, Span span) {
    return fold_text(pool, span.source->text + span.start, span.end - span.start);
}

char *fold_signs(Pool *pool, const char *string) {
    Text text = text_new(pool);
    Folded quote = {0}; /* that is open; a straight one is closed only by a straight one */
    bool is_escaped = false;
    for (size_t at = 0, length = strlen(string); at < length;) {
        Folded folded = fold_at(string + at, length - at);
        if (quote.size == 0) {
            quote = folded_is(folded, '"') || folded_is(folded, '\'') ? folded : quote;
            add_folded(&text, folded);
        } else if (!is_escaped && folded_is(folded, quote.plain[0]) &&
                   (quote.is_folded || !folded.is_folded)) {
            quote.size = 0;
            add_folded(&text, folded);
        } else {
            is_escaped = !is_escaped && folded.code == '\\';
            text_add_bytes(&text, string + at, folded.size);
        }
        at += folded.size;
    }
    text_string(&text);
    return text.bytes.items;
}
