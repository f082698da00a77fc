#include "runtime/text/decoder.h"

#include <string.h>

enum { SAMPLE_SIZE = 1 << 16, SHORT_START = 1024 };

typedef struct {
    const char *bytes;
    size_t length;
} Slice;

static const char SAVE_AS_TEXT[] = "save it as plain text, or a spreadsheet as CSV";

static const struct {
    const char *start, *what, *cure;
} SIGNATURES[] = {
    {"PK\3\4", "a Word or Excel document, or another zip file", SAVE_AS_TEXT},
    {"\xD0\xCF\x11\xE0", "a Word or Excel document", SAVE_AS_TEXT},
    {"{\\rtf", "a word processor's RTF document", SAVE_AS_TEXT},
    {"%PDF-", "a PDF document", "copy its text into a plain text file"},
    {"\x1F\x8B", "compressed with gzip", "unpack it with gunzip"},
};

/* The longer of two that start alike comes first. */
static const struct {
    Slice mark;
    size_t width;
    bool is_big_endian;
} MARKS[] = {
    {{"\xEF\xBB\xBF", 3}, 1, false}, {{"\xFF\xFE\0\0", 4}, 4, false},
    {{"\0\0\xFE\xFF", 4}, 4, true},  {{"\xFF\xFE", 2}, 2, false},
    {{"\xFE\xFF", 2}, 2, true},
};

static bool starts_with(Slice sample, Slice start) {
    return sample.length >= start.length && memcmp(sample.bytes, start.bytes, start.length) == 0;
}

static bool is_break(uint32_t code) {
    return code == '\n' || code == '\r';
}

static bool is_ascii_text(uint32_t code) {
    return (code >= ' ' && code <= '~') || (code >= '\t' && code <= '\r') || code == 0x1A;
}

static uint32_t unit_at(const char *bytes, size_t width, bool is_big_endian) {
    uint32_t unit = 0;
    for (size_t i = 0; i < width; i++) {
        unit = unit << 8 | (uint8_t)bytes[is_big_endian ? i : width - 1 - i];
    }
    return unit;
}

/* How much the sample looks like UTF-16 in this order; 0 if it does not. Text of single bytes has
 * ASCII in both halves of most units, and Chinese has it in few. Line breaks weigh most, because
 * an ideographic space in one order is `0` in the other. */
static size_t likeness_to_utf16(Slice sample, bool is_big_endian) {
    size_t familiar = 0;
    size_t breaks = 0;
    size_t narrow = 0;
    size_t foreign = 0;
    for (size_t at = 0; at + 2 <= sample.length; at += 2) {
        uint32_t unit = unit_at(sample.bytes + at, 2, is_big_endian);
        if (unit < ' ' && !is_ascii_text(unit)) {
            return 0;
        }
        familiar += is_ascii_text(unit) || unit == 0x3000 || unit >> 8 == 0xFF;
        breaks += is_break(unit);
        narrow += is_ascii_text(unit >> 8) && is_ascii_text(unit & 0xFF);
        foreign += (unit & 0x8080) != 0;
    }
    bool is_likely = familiar > narrow || (breaks > 0 && foreign > narrow);
    return is_likely ? familiar + 16 * breaks : 0;
}

/* A crash can leave zeros in a file that is text, so most of the lines must be spoilt: by a zero,
 * or by more controls than a stray one. */
static bool is_binary(Slice sample) {
    size_t lines = 0;
    size_t spoilt = 0;
    for (size_t at = 0; at < sample.length; at++) {
        size_t start = at;
        size_t controls = 0;
        for (; at < sample.length && !is_break((uint8_t)sample.bytes[at]); at++) {
            uint8_t byte = (uint8_t)sample.bytes[at];
            controls += byte < ' ' && byte != '\033' && !is_ascii_text(byte);
        }
        lines += at > start;
        spoilt += 16 * controls > at - start || memchr(sample.bytes + start, 0, at - start) != NULL;
    }
    return 2 * spoilt > lines;
}

/* Returns the length of the byte-order mark. */
static size_t recognise(Decoder *decoder, Slice sample) {
    decoder->width = 1;
    for (size_t i = 0; i < COUNT_OF(MARKS); i++) {
        if (starts_with(sample, MARKS[i].mark)) {
            decoder->width = MARKS[i].width;
            decoder->is_big_endian = MARKS[i].is_big_endian;
            return MARKS[i].mark.length;
        }
    }
    for (size_t i = 0; i < COUNT_OF(SIGNATURES); i++) {
        if (starts_with(sample, (Slice){SIGNATURES[i].start, strlen(SIGNATURES[i].start)})) {
            decoder->refusal = SIGNATURES[i].what;
            decoder->cure = SIGNATURES[i].cure;
            return 0;
        }
    }
    bool has_zero = memchr(sample.bytes, '\0', sample.length) != NULL;
    size_t little = has_zero ? likeness_to_utf16(sample, false) : 0;
    size_t big = has_zero ? likeness_to_utf16(sample, true) : 0;
    if (little + big > 0) {
        decoder->width = 2;
        decoder->is_big_endian = big > little;
    } else if ((!decoder->is_lenient || sample.length >= SHORT_START) && is_binary(sample)) {
        decoder->refusal = "a binary file";
        decoder->cure = "check that this is the file you meant";
    }
    return 0;
}

/* Returns how many bytes it took. Half of a pair of surrogates waits for the other.
 *
 * Not iconv: it stops at each invalid unit, so the repairs here would stay, and its handle would
 * have to be closed after every failure that unwinds past a decoder. */
static size_t add_units(const Decoder *decoder, Text *text, Slice units, bool is_last) {
    size_t width = decoder->width;
    size_t at = 0;
    for (; at + width <= units.length; at += width) {
        uint32_t code = unit_at(units.bytes + at, width, decoder->is_big_endian);
        if (width == 2 && code >> 10 == 0xD800 >> 10) {
            if (at + 4 > units.length) {
                break;
            }
            uint32_t low = unit_at(units.bytes + at + 2, 2, decoder->is_big_endian);
            if (low >> 10 == 0xDC00 >> 10) {
                code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
                at += 2;
            }
        }
        bool is_valid = code <= 0x10FFFF && code >> 11 != 0xD800 >> 11;
        text_add_character(text, is_valid ? code : UTF8_INVALID);
    }
    /* A lone last byte is a line break or a Ctrl-Z that another tool added, or else damage. */
    if (is_last && at < units.length) {
        char byte = units.bytes[at];
        bool is_harmless = at + 1 == units.length && (is_break((uint8_t)byte) || byte == 0x1A);
        text_add_character(text, is_harmless ? '\n' : UTF8_INVALID);
    }
    return is_last ? units.length : at;
}

static bool may_recognise(Slice held) {
    return held.length >= SAMPLE_SIZE || memchr(held.bytes, '\n', held.length) != NULL ||
           memchr(held.bytes, '\r', held.length) != NULL;
}

void decoder_add(Decoder *decoder, Text *text, const char *bytes, size_t length) {
    if (decoder->refusal != NULL) {
        return;
    }
    if (decoder->width == 1) {
        text_add_bytes(text, bytes, length);
        return;
    }
    VEC_RESERVE(text->pool, &decoder->held, length);
    memcpy(decoder->held.items + decoder->held.count, bytes, length);
    decoder->held.count += length;
    Slice rest = {decoder->held.items, decoder->held.count};
    if (decoder->width == 0) {
        if (length > 0 && !may_recognise(rest)) {
            return;
        }
        size_t sampled = rest.length < SAMPLE_SIZE ? rest.length : SAMPLE_SIZE;
        size_t mark = recognise(decoder, (Slice){rest.bytes, sampled});
        rest = (Slice){rest.bytes + mark, rest.length - mark};
    }
    if (decoder->width == 1) {
        text_add_bytes(text, rest.bytes, decoder->refusal == NULL ? rest.length : 0);
        return;
    }
    size_t taken = add_units(decoder, text, rest, length == 0);
    decoder->held.count = rest.length - taken;
    memmove(decoder->held.items, rest.bytes + taken, decoder->held.count);
}
