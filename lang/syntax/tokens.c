#include "lang/syntax/tokens.h"

#include <string.h>

#include "lang/diagnostics/ambiguity_warnings.h"
#include "runtime/text/ascii_fold.h"

enum { LONGEST_NAME = 200 }; /* bytes; a message has room for a few */

typedef struct {
    uint32_t first, last;
} CodeRange;

/* Those that fold_at does not take for a space or for nothing. */
static const CodeRange INVISIBLE[] = {
    {0x7F, 0x9F},     {0x61C, 0x61C},   {0x115F, 0x1160}, {0x2028, 0x202E},
    {0x2061, 0x206F}, {0x3164, 0x3164}, {0xFFA0, 0xFFA0}, {0xE0000, 0xE007F},
};

/* Characters that look just like others, or like a part of one: combining accents, Chinese radicals
 * and the second codes of some ideographs. */
static const CodeRange DOUBLES[] = {
    {0x300, 0x36F}, {0x2E80, 0x2FDF}, {0xF900, 0xFAFF}, {0x2F800, 0x2FA1F}};

/* Unicode's blocks of punctuation and symbols, less the letters among them. Every other visible
 * character beyond ASCII counts as a letter, so no table of scripts is needed. */
static const CodeRange SYMBOLS[] = {
    {0xA1, 0xA9},     {0xAB, 0xB4},     {0xB6, 0xB9},       {0xBB, 0xBF},     {0xD7, 0xD7},
    {0xF7, 0xF7},     {0x37E, 0x37E},   {0x60C, 0x60C},     {0x61B, 0x61F},   {0x964, 0x965},
    {0x2010, 0x207F}, {0x20A0, 0x20FF}, {0x2190, 0x2BFF},   {0x2E00, 0x2E7F}, {0x3001, 0x3004},
    {0x3008, 0x3020}, {0xE000, 0xF8FF}, {0xFE00, 0xFE6F},   {0xFF00, 0xFF20}, {0xFF3B, 0xFF40},
    {0xFF5B, 0xFF65}, {0xFFE0, 0xFFFF}, {0x1F000, 0x1FBFF},
};

static bool is_among(uint32_t code, const CodeRange *ranges, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (code >= ranges[i].first && code <= ranges[i].last) {
            return true;
        }
    }
    return false;
}

static bool is_invisible(uint32_t code) {
    return is_among(code, INVISIBLE, COUNT_OF(INVISIBLE));
}

static bool is_symbol(uint32_t code) {
    return is_among(code, SYMBOLS, COUNT_OF(SYMBOLS));
}

static bool is_double(uint32_t code) {
    return is_among(code, DOUBLES, COUNT_OF(DOUBLES));
}

/* What the bytes spell would be a guess, and a wrong one would change a text. */
_Noreturn static void reject_byte(Reporter *reporter, const Source *source, uint32_t at) {
    uint8_t byte = (uint8_t)source->text[at];
    diagnose_error(reporter, (Span){source, at, at + 1}, "a game is plain text, saved as UTF-8",
                   "this is not UTF-8 text: it holds the byte 0x%02X", byte);
    diagnose_stop(reporter);
}

/* Checks a token's bytes. A name with a symbol in it shrinks to that symbol, as a stray. */
static void check_characters(Reporter *reporter, const Source *source, Token *token) {
    bool is_quoted = token->kind == TOKEN_STRING || token->kind == TOKEN_CHARACTER;
    Folded before = {0};
    for (uint32_t at = token->start, end = token->end; at < end; at += before.size) {
        Folded folded = fold_at(source->text + at, end - at);
        uint32_t code = folded.code;
        if (is_quoted) {
            folded.is_invalid = utf8_decode(source->text + at, end - at, &code) == 1 && code > 0x7F;
        }
        if (folded.is_invalid || (code < ' ' && code != '\t')) {
            reject_byte(reporter, source, at);
        }
        if (code > 0x7F && token->kind == TOKEN_NAME && !folded.is_folded &&
            fold_accent((uint8_t)before.plain[0], code) == 0 &&
            (is_invisible(code) || is_symbol(code) || is_double(code))) {
            *token = (Token){TOKEN_STRAY, false, at, at + folded.size};
        }
        before = folded;
    }
    if (token->kind == TOKEN_NAME && token->end - token->start > LONGEST_NAME) {
        token->kind = TOKEN_STRAY;
    }
}

/* `param` starts a statement, and also a binder. As a list of binders may end in a comma, the
 * grammar could not tell which from one token, so the binder gets a kind of its own here. */
static void mark_param_binders(Tokens *tokens) {
    TokenKind statement = TOKEN_CLAIM; /* a query is a claim without the keyword */
    TokenKind clause = TOKEN_END;
    for (size_t i = 0; i < tokens->count; i++) {
        Token *token = &tokens->items[i];
        if (token->kind == TOKEN_PARAM && i > 0 && i + 2 < tokens->count) {
            TokenKind before = token[-1].kind;
            bool continues_list =
                token[2].kind == TOKEN_IN || (statement == TOKEN_CLAIM && clause == TOKEN_WHERE);
            if (before == TOKEN_FOR || before == TOKEN_WHERE ||
                (before == TOKEN_COMMA && continues_list)) {
                token->kind = token[1].kind == TOKEN_NAME ? TOKEN_BOUND_PARAM : TOKEN_PARAM;
            }
        }
        if (token_starts_statement(token->kind)) {
            statement = token->kind;
            clause = TOKEN_END;
        } else if (token->kind == TOKEN_WHERE) {
            clause = token->kind;
        }
    }
}

/* What the lexer reads in place of a range, and where in the source each byte of it came from. */
typedef struct {
    Text text;
    VEC(uint32_t) origins;
} Copy;

static Copy fold_range(Pool *pool, Span range) {
    Copy copy = {.text = text_new(pool)};
    for (uint32_t at = range.start; at < range.end;) {
        context_spend(pool_context(pool), 1);
        Folded folded = fold_at(range.source->text + at, range.end - at);
        if (folded.is_folded && (folded_is(folded, '"') || folded_is(folded, '\''))) {
            folded.plain[0] = folded_is(folded, '"') ? '\1' : '\2';
        } else if (folded.is_folded && folded_is(folded, '\\')) {
            folded.plain[0] = '`'; /* as much a stray, but it escapes nothing in a string */
        }
        text_add_bytes(&copy.text, folded.plain,
                       folded.is_folded ? strlen(folded.plain) : folded.size);
        while (copy.origins.count < copy.text.bytes.count) {
            VEC_PUSH(pool, &copy.origins, at);
        }
        at += folded.size;
    }
    return copy;
}

static Token latest_match(const LexerState *state, TokenKind kind, Span range, const Copy *copy) {
    if (copy->origins.items == NULL) {
        return (Token){kind, state->starts_line, range.start + state->start,
                       range.start + state->end};
    }
    uint32_t last = copy->origins.items[state->end - 1];
    return (Token){kind, state->starts_line, copy->origins.items[state->start],
                   last + fold_at(range.source->text + last, range.end - last).size};
}

static bool ends_a_value(TokenKind kind) {
    return kind == TOKEN_NAME || kind == TOKEN_NUMBER || kind == TOKEN_STRING ||
           kind == TOKEN_CHARACTER || kind == TOKEN_CLOSE_PAREN || kind == TOKEN_CLOSE_BRACKET ||
           kind == TOKEN_CLOSE_BRACE || kind == TOKEN_TRUE || kind == TOKEN_FALSE ||
           kind == TOKEN_NOTHING;
}

static bool is_word_show(const Source *source, const Token *token) {
    uint32_t at = token->start;
    for (const char *letter = "show"; *letter != '\0'; letter++) {
        if (at == token->end || !folded_is(fold_at(source->text + at, token->end - at), *letter)) {
            return false;
        }
        at += fold_at(source->text + at, token->end - at).size;
    }
    return at == token->end;
}

/* Outside brackets no name ever follows a value, and one that follows a comma is a binder. */
void tokens_mark_shows(Tokens *tokens, const Source *source, bool is_file) {
    int64_t depth = 0;
    bool may_start = is_file;
    for (size_t i = 0; i + 1 < tokens->count; i++) {
        Token *token = &tokens->items[i];
        if (token->kind == TOKEN_NAME && may_start && depth == 0 && token[1].kind != TOKEN_IN &&
            token[1].kind != TOKEN_IS && is_word_show(source, token)) {
            token->kind = TOKEN_SHOW;
        }
        TokenKind kind = token->kind;
        depth = token_starts_statement(kind) ? 0 : depth + token_nesting(kind);
        may_start = ends_a_value(kind) || kind == TOKEN_COMMA || kind == TOKEN_MISERE ||
                    kind == TOKEN_LOOPY;
    }
}

/* The least number has no positive twin, so its sign has to be a part of it. */
static bool is_least_number(const Tokens *tokens, const char *text, size_t length) {
    static const char SIZE[] = "9223372036854775808";
    size_t count = tokens->count;
    return length == strlen(SIZE) && memcmp(text, SIZE, length) == 0 && count > 0 &&
           tokens->items[count - 1].kind == TOKEN_MINUS &&
           (count == 1 || !ends_a_value(tokens->items[count - 2].kind));
}

/* Nobody pads an item of a list with zeros, so {1,000} is not meant as {1, 0}. */
static void mention_thousands(Reporter *reporter, const Source *source, const Tokens *tokens) {
    for (size_t i = 2; i < tokens->count; i++) {
        const Token *group = &tokens->items[i];
        const char *digits = source->text + group->start;
        if (group->kind == TOKEN_NUMBER && digits[0] == '0' && strspn(digits, "0123456789") == 3 &&
            group[-1].kind == TOKEN_COMMA && group[-2].kind == TOKEN_NUMBER &&
            group[-2].end + 1 == group->start) {
            diagnose_warning(reporter, (Span){source, group[-2].start, group->end},
                             "write one number like 1_000, or put a space after the comma for two",
                             "this is read as two numbers, but looks like one");
            return;
        }
    }
}

Tokens tokens_scan(Pool *pool, Reporter *reporter, Span range) {
    const char *text = range.source->text + range.start;
    size_t length = range.end - range.start;
    Copy copy = {0};
    if (!fold_is_needless(text, length)) {
        copy = fold_range(pool, range);
        text = text_string(&copy.text);
        length = copy.text.bytes.count;
    }
    LexerState state = {.pool = pool};
    void *lexer = lexer_open(&state, text, length);
    Tokens tokens = {0};
    uint32_t end = range.start;
    for (int kind = lexer_next(lexer); kind != TOKEN_END; kind = lexer_next(lexer)) {
        context_spend(pool_context(pool), 4);
        Token token = latest_match(&state, (TokenKind)kind, range, &copy);
        end = token.end;
        check_characters(reporter, range.source, &token);
        if (is_least_number(&tokens, text + state.start, state.end - state.start) &&
            strncmp(text + state.end + strspn(text + state.end, " \t\r\n"), "**", 2) != 0) {
            Token sign = tokens.items[--tokens.count];
            token = (Token){TOKEN_NUMBER, sign.starts_line, sign.start, token.end};
        }
        VEC_PUSH(pool, &tokens, token);
        state.starts_line = false;
    }
    VEC_PUSH(pool, &tokens, (Token){TOKEN_END, true, end, end});
    mark_param_binders(&tokens);
    mention_thousands(reporter, range.source, &tokens);
    if (copy.origins.items != NULL) {
        ambiguity_check_names(pool, reporter, range.source, &tokens);
    }
    return tokens;
}

Span token_inside(Span token) {
    const char *text = token.source->text;
    token.start += fold_at(text + token.start, token.end - token.start).size;
    do {
        token.end--;
    } while (((uint8_t)text[token.end] & 0xC0) == 0x80);
    return token;
}

static const struct {
    const char *written, *cure;
} STRAYS[] = {
    {"&&", "write `and`"},
    {"||", "write `or`"},
    {"!", "write `not`"},
    {"//", "write `/`, which rounds down; a comment starts with `#`"},
    {"/*", "a comment starts with `#`"},
    {"..<", "a range includes both ends: write `0..n - 1`"},
    {"..=", "write `..`, which includes both ends"},
    {"...", "write `..`"},
    {"....", "write `..`"},   /* the ellipsis of a Chinese keyboard */
    {"\uF0E0", "write `->`"}, /* what Word makes of --> */
    {"=>", "write `->` in a move, or `>=` to compare"},
    {"=<", "write `<=`"},
    {"<>", "write `!=`"},
    {"===", "write `==`"},
    {"!==", "write `!=`"},
    {"++", "write `+`, which also joins lists"},
    {";", "leave it out: a statement ends where the next begins"},
    {"?", "write `if c then a else b`"},
    {".", "a range is written `a..b`, and a call `len(xs)`"},
    {"\\", "leave it out: a statement may run over several lines"},
    {"·", "write `*`"},
    {"—", "write `-`"},
    {"⊕", "write `^`"},
    {"∈", "write `in`"},
    {"²", "write `** 2`"},
    {"「", "write `{`, or a quote"},
    {"」", "write `}`, or a quote"},
};

static const char *cure_for_stray(const char *written) {
    for (size_t i = 0; i < COUNT_OF(STRAYS); i++) {
        if (strcmp(STRAYS[i].written, written) == 0) {
            return STRAYS[i].cure;
        }
    }
    return "remove it, or put it in a comment after `#`";
}

void tokens_explain_stray(Reporter *reporter, Pool *pool, Span span) {
    const char *text = span.source->text + span.start;
    size_t length = span.end - span.start;
    Folded first = fold_at(text, length);
    uint32_t code = first.code;
    if (folded_is(first, '"') || folded_is(first, '\'')) {
        span.end = span.start + first.size;
        diagnose_error(reporter, span,
                       pool_printf(pool, "add the closing %s on the same line", first.plain),
                       "this quote is not closed");
    } else if (length > LONGEST_NAME) {
        diagnose_error(reporter, span, "choose a shorter one", "this name is longer than %d bytes",
                       LONGEST_NAME);
    } else if (is_invisible(code)) {
        diagnose_error(reporter, span, "replace it with an ordinary space",
                       "there is an invisible character here, U+%04X", code);
    } else if (is_double(code)) {
        diagnose_error(reporter, span, "type the letter afresh, as one ordinary character",
                       "U+%04X cannot be in a name, which would look just like another", code);
    } else {
        diagnose_error(reporter, span, cure_for_stray(fold_text(pool, text, length)),
                       "`%.*s` is not part of this language", (int)length, text);
    }
}
