/* The values of tokens: numbers, characters, text and labels. */
#include <string.h>

#include "lang/diagnostics/ambiguity_warnings.h"
#include "lang/syntax/syntax.h"
#include "runtime/text/ascii_fold.h"

/* What is left to read of a token. */
typedef struct {
    Parser *parser;
    const char *text; /* of the whole source */
    uint32_t at, end;
} Reader;

static Reader read_between_quotes(Parser *parser, Span span) {
    Span inside = token_inside(span);
    return (Reader){parser, span.source->text, inside.start, inside.end};
}

static bool take(Reader *reader, const char *prefix) {
    size_t length = strlen(prefix);
    if (length > reader->end - reader->at ||
        memcmp(reader->text + reader->at, prefix, length) != 0) {
        return false;
    }
    reader->at += (uint32_t)length;
    return true;
}

/* Takes a sign of ASCII in any of its forms. */
static bool take_typed(Reader *reader, char sign) {
    if (reader->at >= reader->end) {
        return false;
    }
    Folded folded = fold_at(reader->text + reader->at, reader->end - reader->at);
    reader->at += folded_is(folded, sign) ? folded.size : 0;
    return folded_is(folded, sign);
}

static Span read_since(const Reader *reader, uint32_t start) {
    return (Span){reader->parser->source, start, reader->at};
}

const char *literal_name(Parser *parser, Span span) {
    return fold_span(parser->pool, span);
}

int literal_digit(char character) {
    if (character >= '0' && character <= '9') {
        return character - '0';
    }
    int lower = character | 0x20;
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : NOT_A_DIGIT;
}

typedef struct {
    int64_t value;
    bool has_digits, overflows;
} Digits;

static void append_digit(Digits *digits, int base, int digit) {
    digits->overflows |= __builtin_mul_overflow(digits->value, base, &digits->value);
    digits->overflows |= __builtin_add_overflow(digits->value, digit, &digits->value);
}

static Digits read_digits(Reader *reader, int base) {
    Digits digits = {0};
    for (; reader->at < reader->end; reader->at++) {
        char character = reader->text[reader->at];
        if (literal_digit(character) < base) {
            append_digit(&digits, base, literal_digit(character));
            digits.has_digits = true;
        } else if (character != '_') {
            break;
        }
    }
    return digits;
}

static Digits read_number(Reader *reader) {
    if (take(reader, "0x") || take(reader, "0X")) {
        return read_digits(reader, 16);
    }
    if (take(reader, "0b") || take(reader, "0B")) {
        return read_digits(reader, 2);
    }
    Digits number = read_digits(reader, 10);
    if (take(reader, "e") || take(reader, "E")) {
        Digits exponent = read_digits(reader, 10);
        number.has_digits = exponent.has_digits;
        for (int64_t i = 0; number.value != 0 && !number.overflows; i++) {
            if (i == exponent.value && !exponent.overflows) {
                break;
            }
            append_digit(&number, 10, 0);
        }
    }
    return number;
}

Node *literal_number(Parser *parser, Span span) {
    Reader reader = {parser, span.source->text, span.start, span.end};
    if (!fold_is_needless(reader.text + span.start, span.end - span.start)) {
        reader.text = fold_text(parser->scratch, reader.text + span.start, span.end - span.start);
        reader = (Reader){parser, reader.text, 0, (uint32_t)strlen(reader.text)};
    }
    if (take(&reader, "-")) { /* no other number has a sign in its token */
        return tree_constant(parser, NODE_INTEGER, span, INT64_MIN);
    }
    Digits number = read_number(&reader);
    if (take(&reader, ".")) {
        diagnose_error(parser->reporter, span,
                       "a range is written `1..5`, and a take-and-break code `code \"0.77\"`",
                       "numbers are whole in this language");
    } else if (reader.at < reader.end || !number.has_digits) {
        diagnose_error(parser->reporter, span,
                       "numbers look like 42, 1_000, 1e18, 0xff or 0b101; a product is `2 * n`",
                       "this is not a number");
    } else if (number.overflows) {
        diagnose_error(parser->reporter, span, "the largest is 9223372036854775807, about 9e18",
                       "this number does not fit in 64 bits");
    } else {
        return tree_constant(parser, NODE_INTEGER, span, number.value);
    }
    return tree_stand_in(parser, span);
}

/* Reads the `41}` of `\u{41}`. Returns 0 if it names no character. */
static uint32_t read_code_point(Reader *reader) {
    Digits code = read_digits(reader, 16);
    bool is_surrogate = code.value >= 0xD800 && code.value <= 0xDFFF;
    bool is_valid = take(reader, "}") && !code.overflows && code.value <= 0x10FFFF && !is_surrogate;
    return is_valid ? (uint32_t)code.value : 0;
}

static uint32_t read_plain(Reader *reader) {
    uint32_t code = 0;
    reader->at += (uint32_t)utf8_decode(reader->text + reader->at, reader->end - reader->at, &code);
    return code;
}

static uint32_t read_escape(Reader *reader) {
    if (take(reader, "u{")) {
        return read_code_point(reader);
    }
    uint32_t code = read_plain(reader);
    switch (code) {
    case 'n':
        return '\n';
    case 'r':
        return '\r';
    case 't':
        return '\t';
    default:
        return code == '\\' || code == '"' || code == '\'' ? code : 0;
    }
}

static uint32_t read_character(Reader *reader) {
    uint32_t start = reader->at;
    if (!take(reader, "\\")) {
        return read_plain(reader);
    }
    uint32_t code = read_escape(reader);
    if (code == 0) {
        diagnose_error(reader->parser->reporter, read_since(reader, start),
                       "the escapes are \\\\ \\\" \\' \\n \\r \\t and \\u{e9}",
                       "this is not an escape");
        return '?';
    }
    return code;
}

const char *literal_string(Parser *parser, Span span) {
    Text text = text_new(parser->pool);
    for (Reader reader = read_between_quotes(parser, span); reader.at < reader.end;) {
        text_add_character(&text, read_character(&reader));
    }
    return text_string(&text);
}

Node *literal_character(Parser *parser, Span span) {
    Reader reader = read_between_quotes(parser, span);
    ambiguity_check_text(parser->reporter, token_inside(span));
    uint32_t code = reader.at < reader.end ? read_character(&reader) : 0;
    if (code == 0 || reader.at < reader.end) {
        diagnose_error(parser->reporter, span, "text goes in double quotes",
                       "single quotes hold exactly one character");
        return tree_stand_in(parser, span);
    }
    Node *character = tree_constant(parser, NODE_INTEGER, span, code);
    character->is_character = true;
    return character;
}

Node *literal_text(Parser *parser, Span span) {
    Nodes codes = {0};
    ambiguity_check_text(parser->reporter, token_inside(span));
    for (Reader reader = read_between_quotes(parser, span); reader.at < reader.end;) {
        uint32_t start = reader.at;
        uint32_t code = read_character(&reader);
        VEC_PUSH(parser->pool, &codes,
                 tree_constant(parser, NODE_INTEGER, read_since(&reader, start), code));
    }
    Node *text = tree_node(parser, NODE_LIST, span, codes);
    text->is_text = true;
    return text;
}

static bool take_quoted_brace(Reader *reader) {
    Reader ahead = *reader;
    if (take_typed(&ahead, '\'') && (take_typed(&ahead, '{') || take_typed(&ahead, '}')) &&
        take_typed(&ahead, '\'')) {
        *reader = ahead;
        return true;
    }
    return false;
}

/* Moves past the `}` that matches the `{` just read; sets and characters may hold braces too.
 * Returns where it starts, or 0 if there is none. */
static uint32_t skip_braces(Reader *reader) {
    for (int depth = 1; reader->at < reader->end;) {
        uint32_t start = reader->at;
        if (take_typed(reader, '{')) {
            depth++;
        } else if (take_typed(reader, '}')) {
            if (--depth == 0) {
                return start;
            }
        } else if (!take_quoted_brace(reader)) {
            read_plain(reader);
        }
    }
    return 0;
}

static void add_label_value(Reader *reader, Span brace, MoveNode *move) {
    Parser *parser = reader->parser;
    Span inside = {parser->source, brace.end, skip_braces(reader)};
    if (inside.end == 0) {
        diagnose_error(parser->reporter, brace, "add `}`, or write `{{` for a brace itself",
                       "this `{` in the label is not closed");
        return;
    }
    Node *value = parse_label_part(parser->pool, parser->reporter, inside);
    if (value != NULL) {
        VEC_PUSH(parser->pool, &move->label, (LabelPart){.value = value});
    }
}

static void add_label_text(Text *text, MoveNode *move) {
    if (text->bytes.count > 0) {
        VEC_PUSH(text->pool, &move->label, (LabelPart){.text = text_string(text)});
        *text = text_new(text->pool);
    }
}

/* Between straight quotes, a full-width brace is only text. */
static bool take_brace(Reader *reader, char brace, bool is_straight) {
    return is_straight ? take(reader, (char[]){brace, '\0'}) : take_typed(reader, brace);
}

static void add_label_character(Reader *reader, Text *text) {
    uint32_t start = reader->at;
    Reader ahead = *reader;
    if (take_typed(&ahead, '{')) {
        diagnose_warning(reader->parser->reporter, read_since(&ahead, start),
                         "write `{` to show a value, or \\u{ff5b} if it is meant",
                         "between straight quotes, this full-width brace is only text");
    }
    text_add_character(text, read_character(reader));
}

void literal_label(Parser *parser, Span span, MoveNode *move) {
    Text text = text_new(parser->pool);
    bool is_straight = span.source->text[span.start] == '"';
    for (Reader reader = read_between_quotes(parser, span); reader.at < reader.end;) {
        uint32_t start = reader.at;
        bool opens = take_brace(&reader, '{', is_straight);
        if (!opens && !take_brace(&reader, '}', is_straight)) {
            add_label_character(&reader, &text);
        } else if (take_brace(&reader, opens ? '{' : '}', is_straight)) {
            text_add(&text, opens ? "{" : "}");
        } else if (opens) {
            add_label_text(&text, move);
            add_label_value(&reader, read_since(&reader, start), move);
        } else {
            diagnose_error(parser->reporter, read_since(&reader, start),
                           "write `}}` for a brace itself", "this `}` in the label closes nothing");
        }
    }
    add_label_text(&text, move);
    move->has_label = true;
}
