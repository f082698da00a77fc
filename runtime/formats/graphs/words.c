#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "runtime/formats/graphs/parts.h"

static bool is_quote(char byte) {
    return byte == '"' || byte == '\'';
}

static Word without_quotes(const GraphFile *file, Word word) {
    const char *text = file->source->text;
    if (word.end - word.start >= 2 && is_quote(text[word.start]) &&
        text[word.end - 1] == text[word.start]) {
        word.start++;
        word.end--;
    }
    return word;
}

/* As NumPy writes them: `1.`, `0.5`, `1.0e+00`. The C library's reading follows the locale. */
static void read_decimal(const char *text, size_t length, Word *word) {
    size_t at = text[0] == '-' || text[0] == '+';
    size_t digits = 0;
    double size = 0;
    long places = 0;
    for (bool has_point = false; at < length; at++) {
        if (text[at] >= '0' && text[at] <= '9') {
            size = size * 10 + (text[at] - '0');
            places -= has_point;
            digits++;
        } else if (text[at] == '.' && !has_point) {
            has_point = true;
        } else {
            break;
        }
    }
    char *end = (char *)text + at;
    double power = at + 1 < length && (*end | 0x20) == 'e' ? (double)strtol(end + 1, &end, 10) : 0;
    if (digits > 0 && end == text + length) {
        power += (double)places;
        size = power < 0 ? size / pow(10, -power) : size * pow(10, power);
        word->sort = size < 1e15 && size == floor(size) ? WORD_WHOLE : WORD_FRACTION;
        word->number = word->sort == WORD_WHOLE ? (int64_t)(text[0] == '-' ? -size : size) : 0;
    }
}

Word word_at(const GraphFile *file, size_t start, size_t end) {
    Word word = {(uint32_t)start, (uint32_t)end, 0, WORD_NAME};
    Word bare = without_quotes(file, word);
    bare.start +=
        bare.start < bare.end ? (uint32_t)strspn(file->source->text + bare.start, " ") : 0;
    const char *text = file->source->text + bare.start;
    size_t length = bare.end - bare.start;
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    context_spend(pool_context(file->pool), 1);
    if (length > 0 && number_parse(text, length, &word.number) == NUMBER_OK) {
        word.sort = WORD_WHOLE;
    } else if (length > 0) {
        read_decimal(text, length, &word);
    }
    return word;
}

bool word_is(const GraphFile *file, Word word, const char *choices) {
    word = without_quotes(file, word);
    for (size_t length = 0; *choices != '\0'; choices += length + (choices[length] == ' ')) {
        length = strcspn(choices, " ");
        if (length == word.end - word.start &&
            strncasecmp(file->source->text + word.start, choices, length) == 0) {
            return true;
        }
    }
    return false;
}

_Noreturn static void fail_open(const GraphFile *file, size_t start) {
    FAIL_IN(file, ((Span){file->source, (uint32_t)start, (uint32_t)start + 1}),
            "close it, or check that the file is whole", "this `%c` is never closed",
            file->source->text[start]);
}

size_t end_of_quotes(const GraphFile *file, size_t start) {
    const char *text = file->source->text;
    for (size_t at = start + 1; at < file->source->length; at += text[at] == '\\' ? 2 : 1) {
        if (text[at] == text[start]) {
            return at + 1;
        }
    }
    fail_open(file, start);
}

size_t end_of_brackets(const GraphFile *file, size_t start) {
    static const char pairs[] = "()[]{}<>";
    const char *text = file->source->text;
    const char *pair = strchr(pairs, text[start]);
    size_t depth = 0;
    for (size_t at = start; at < file->source->length;) {
        depth += (size_t)((text[at] == pair[0]) - (text[at] == pair[1]));
        if (depth == 0) {
            return at + 1;
        }
        at = is_quote(text[at]) && pair[0] != '<' ? end_of_quotes(file, at) : at + 1;
    }
    fail_open(file, start);
}

size_t end_of_blanks(const GraphFile *file, size_t start) {
    const char *text = file->source->text;
    for (size_t at = start;;) {
        at += strspn(text + at, " \t\n\f\v");
        if (text[at] == '#' || strncmp(text + at, "//", 2) == 0) {
            at += strcspn(text + at, "\n");
        } else if (strncmp(text + at, "/*", 2) == 0) {
            const char *close = strstr(text + at + 2, "*/");
            if (close == NULL) {
                fail_open(file, at);
            }
            at = (size_t)(close - text) + 2;
        } else {
            return at;
        }
    }
}

uint32_t vertex_of_text(GraphFile *file, Text *name) {
    const char *string = text_string(name);
    uint32_t vertex = interner_add(&file->names, (const uint8_t *)string, name->bytes.count + 1);
    text_free(name);
    return vertex;
}

uint32_t vertex_numbered(GraphFile *file, int64_t number) {
    Text name = text_new(file->pool);
    context_spend(pool_context(file->pool), 4);
    text_add_integer(&name, number);
    return vertex_of_text(file, &name);
}

static bool read_code_unit(const char *text, uint32_t *unit) {
    char digits[5] = "";
    if (strncmp(text, "\\u", 2) != 0 || strnlen(text + 2, 4) < 4) {
        return false;
    }
    memcpy(digits, text + 2, 4);
    *unit = (uint32_t)strtoul(digits, NULL, 16);
    return strspn(digits, "0123456789abcdefABCDEF") == 4 && *unit != 0;
}

/* Adds what an escape of JSON, Python or DOT stands for, and returns its length. */
static size_t add_escape(Text *name, const char *text) {
    uint32_t high = 0;
    uint32_t low = 0;
    if (!read_code_unit(text, &high)) {
        bool is_itself = text[1] != '\0' && strchr("\"'\\/", text[1]) != NULL;
        text_add_bytes(name, text + is_itself, 1);
        return 1 + is_itself;
    }
    if (high >> 10 == 0xD800 >> 10 && read_code_unit(text + 6, &low) && low >> 10 == 0xDC00 >> 10) {
        text_add_character(name, 0x10000 + ((high & 0x3FF) << 10 | (low & 0x3FF)));
        return 12;
    }
    text_add_character(name, high >> 11 == 0xD800 >> 11 ? UTF8_INVALID : high);
    return 6;
}

uint32_t vertex_named(GraphFile *file, Word word) {
    Word bare = without_quotes(file, word);
    const char *text = file->source->text;
    Text name = text_new(file->pool);
    for (size_t at = bare.start; at < bare.end;) {
        uint32_t code = 0;
        size_t size = utf8_decode(text + at, bare.end - at, &code);
        if (code == UTF8_INVALID && size == 1) {
            FAIL_IN(file, word_span(file, word), "convert the file, as with iconv -f GBK -t UTF-8",
                    "this name is not Unicode");
        }
        if (code == '\\' && bare.start != word.start) {
            size = add_escape(&name, text + at);
        } else {
            text_add_bytes(&name, text + at, size);
        }
        at += size;
    }
    return vertex_of_text(file, &name);
}

uint32_t vertex_of_word(GraphFile *file, Word word) {
    static const char *const gaps[] = {"NaN", "nan", "null", "None", "Infinity", "n/a", "#N/A"};
    for (size_t i = 0; word.sort == WORD_NAME && i < COUNT_OF(gaps); i++) {
        if (strlen(gaps[i]) == word.end - word.start &&
            strncmp(file->source->text + word.start, gaps[i], word.end - word.start) == 0) {
            FAIL_IN(file, word_span(file, word), "fill it in, or put it in quotes if it is a name",
                    "a vertex is missing here");
        }
    }
    return word.sort == WORD_WHOLE ? vertex_numbered(file, word.number) : vertex_named(file, word);
}
