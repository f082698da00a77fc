/* Text to tokens. A whole range is scanned before it is parsed, which lets error messages look
 * both ways. A token is only a kind and a place: the parser reads its value from the source. */
#ifndef GRUNDY_LANG_SYNTAX_TOKENS_H
#define GRUNDY_LANG_SYNTAX_TOKENS_H

#include "lang/diagnostics/diagnose.h"
#include "parser.h"

typedef grammar_token_kind_t TokenKind;

typedef struct {
    TokenKind kind;
    bool starts_line;
    uint32_t start, end;
} Token;

typedef VEC(Token) Tokens;

/* The last token is TOKEN_END. Stops the load if the range is not text. */
Tokens tokens_scan(Pool *pool, Reporter *reporter, Span range);

/* `show` is not reserved. This makes it a TOKEN_SHOW wherever a statement may start and no name
 * could stand. The first token is such a place only if the text is taken for statements. */
void tokens_mark_shows(Tokens *tokens, const Source *source, bool is_file);

/* What lies between the quotes of a TOKEN_STRING or a TOKEN_CHARACTER, which may be curly. */
Span token_inside(Span token);

/* Reports why a TOKEN_STRAY is no part of the language. */
void tokens_explain_stray(Reporter *reporter, Pool *pool, Span span);

/* How a keyword or a sign is written. Defined in parser.y. */
const char *token_spelling(TokenKind kind);

/* These rely on the order in which parser.y declares the tokens. */
static inline bool token_starts_statement(TokenKind kind) {
    return (kind >= TOKEN_PARAM && kind <= TOKEN_CLAIM) || kind == TOKEN_SHOW;
}

static inline bool token_is_keyword(TokenKind kind) {
    return kind >= TOKEN_PARAM && kind <= TOKEN_NOTHING;
}

/* 1 for an opening bracket, -1 for a closing one, else 0. */
static inline int token_nesting(TokenKind kind) {
    return (kind == TOKEN_OPEN_PAREN || kind == TOKEN_OPEN_BRACKET || kind == TOKEN_OPEN_BRACE) -
           (kind == TOKEN_CLOSE_PAREN || kind == TOKEN_CLOSE_BRACKET || kind == TOKEN_CLOSE_BRACE);
}

/* The interface to lexer.l. */
typedef struct {
    Pool *pool;
    uint32_t start, end; /* of the latest match */
    bool starts_line;
} LexerState;

void *lexer_open(LexerState *state, const char *bytes, size_t length);
int lexer_next(void *lexer);

#endif
