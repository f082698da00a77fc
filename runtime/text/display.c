#include "runtime/text/display.h"

#include <string.h>

typedef struct {
    uint32_t first, last;
} CodeRange;

static const char tab[] = "    ";

static bool is_among(uint32_t code, const CodeRange *ranges, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (code >= ranges[i].first && code <= ranges[i].last) {
            return true;
        }
    }
    return false;
}

/* Controls, line separators, and the marks that change the direction of text. */
static bool is_harmful(uint32_t code) {
    static const CodeRange harmful[] = {
        {0, 0x1F}, {0x7F, 0x9F}, {0x2028, 0x202E}, {0x2066, 0x2069}};
    return is_among(code, harmful, COUNT_OF(harmful));
}

/* Not utf8proc's widths: Emscripten has no port of it, and the page would have to carry a few
 * hundred kilobytes of its tables to be spared these. */
static int character_width(uint32_t code) {
    static const CodeRange combining[] = {
        {0x0300, 0x036F}, {0x0483, 0x0489}, {0x0591, 0x05BD}, {0x064B, 0x065F}, {0x0E34, 0x0E3A},
        {0x0E47, 0x0E4E}, {0x1160, 0x11FF}, {0x1AB0, 0x1AFF}, {0x1DC0, 0x1DFF}, {0x200B, 0x200F},
        {0x2060, 0x2064}, {0x20D0, 0x20FF}, {0x3099, 0x309A}, {0xFE00, 0xFE0F}, {0xFE20, 0xFE2F},
        {0xFEFF, 0xFEFF}, {0x0610, 0x061A}, {0x0900, 0x0902}, {0x093C, 0x093C}, {0x0941, 0x0948},
        {0x094D, 0x094D}, {0x0E31, 0x0E31}, {0x180B, 0x180E}, {0x302A, 0x302D}, {0xE0000, 0xE01EF},
    };
    static const CodeRange wide[] = {
        {0x1100, 0x115F},   {0x2E80, 0x303E},   {0x3041, 0x4DBF},   {0x4E00, 0xA4CF},
        {0xAC00, 0xD7A3},   {0xF900, 0xFAFF},   {0xFE10, 0xFE19},   {0xFE30, 0xFE6F},
        {0xFF01, 0xFF60},   {0xFFE0, 0xFFE6},   {0x1F300, 0x1F64F}, {0x1F680, 0x1F6FF},
        {0x1F7E0, 0x1F7EB}, {0x1F900, 0x1F9FF}, {0x1FA70, 0x1FAFF}, {0x20000, 0x3FFFD},
        {0x231A, 0x231B},   {0x25FD, 0x25FE},   {0x2614, 0x2615},   {0x26AA, 0x26AB},
        {0x26BD, 0x26BE},   {0x2705, 0x2705},   {0x274C, 0x274C},   {0x2753, 0x2755},
        {0x2B1B, 0x2B1C},   {0x2B50, 0x2B50},   {0x2B55, 0x2B55},   {0x1F004, 0x1F004},
        {0x1F0CF, 0x1F0CF},
    };
    if (code < 0x300) {
        return code == '\t' ? (int)strlen(tab) : 1;
    }
    if (is_among(code, combining, COUNT_OF(combining))) {
        return 0;
    }
    return is_among(code, wide, COUNT_OF(wide)) ? 2 : 1;
}

void display_add(Text *text, const char *bytes, size_t length) {
    for (size_t at = 0; at < length;) {
        size_t start = at;
        while (at < length && bytes[at] >= ' ' && bytes[at] <= '~') {
            at++;
        }
        text_add_bytes(text, bytes + start, at - start);
        if (at == length) {
            break;
        }
        uint32_t code = 0;
        at += utf8_decode(bytes + at, length - at, &code);
        if (code == '\t') {
            text_add(text, tab);
        } else {
            text_add_character(text, is_harmful(code) ? UTF8_INVALID : code);
        }
    }
}

int64_t display_width(const char *bytes, size_t length) {
    int64_t width = 0;
    for (size_t at = 0; at < length;) {
        uint32_t code = 0;
        at += utf8_decode(bytes + at, length - at, &code);
        width += character_width(code);
    }
    return width;
}

int64_t display_string_width(const char *string) {
    return display_width(string, strlen(string));
}
