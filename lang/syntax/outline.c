#include "lang/syntax/outline.h"

#include "lang/syntax/parse.h"
#include "lang/syntax/tokens.h"

typedef struct {
    Pool *pool;
    const Source *source;
    Diagnostics unheard;
    Tokens tokens;
    Syntax syntax;
} Reading;

/* A typed line may be a query that starts with the name `show`, as in show(3) or show - 1. */
static bool starts_with_two_values(const Tokens *tokens) {
    if (tokens->count < 2) {
        return false;
    }
    const Token *second = &tokens->items[1];
    return (second->kind >= TOKEN_NAME && second->kind <= TOKEN_STRING) ||
           (token_nesting(second->kind) > 0 && second->start > second[-1].end);
}

static void scan(void *data) {
    Reading *reading = data;
    Reporter reporter = diagnose_begin(reading->pool, &reading->unheard);
    Span whole = {reading->source, 0, (uint32_t)reading->source->length};
    reading->tokens = tokens_scan(reading->pool, &reporter, whole);
    tokens_mark_shows(&reading->tokens, reading->source, starts_with_two_values(&reading->tokens));
}

/* The grammar allows a comma at the end, but whoever types one there has more to say. */
static void parse(void *data) {
    Reading *reading = data;
    scan(reading);
    Reporter reporter = diagnose_begin(reading->pool, &reading->unheard);
    const Tokens *tokens = &reading->tokens;
    bool is_file = token_starts_statement(tokens->items[0].kind);
    bool ends_early = parse_ends_early(reading->pool, &reporter, reading->source, is_file);
    bool ends_in_comma = tokens->count > 1 && tokens->items[tokens->count - 2].kind == TOKEN_COMMA;
    reading->syntax = ends_early            ? SYNTAX_UNFINISHED
                      : reporter.errors > 0 ? SYNTAX_BROKEN
                      : ends_in_comma       ? SYNTAX_UNFINISHED
                                            : SYNTAX_WHOLE;
}

/* Leaves no tokens if the source is not text. */
static Reading read_quietly(Pool *pool, const Source *source, Task task) {
    Reading reading = {.pool = pool_new(pool), .source = source, .syntax = SYNTAX_BROKEN};
    Context *context = pool_context(pool);
    if (!context_try(context, task, &reading) && context->error.kind != ERROR_REPORTED) {
        context_rethrow(context);
    }
    return reading;
}

Syntax outline_syntax(Pool *pool, const Source *source) {
    Reading reading = read_quietly(pool, source, parse);
    pool_free(reading.pool);
    return reading.syntax;
}

static Role role_of(TokenKind keyword) {
    switch (keyword) {
    case TOKEN_PARAM:
    case TOKEN_DEF:
        return ROLE_DEFINITION;
    case TOKEN_POSITION:
        return ROLE_POSITION;
    case TOKEN_MOVE:
    case TOKEN_CODE:
    case TOKEN_SYMMETRY:
        return ROLE_RULE;
    case TOKEN_FORMULA:
    case TOKEN_SHOW:
        return ROLE_FORMULA;
    case TOKEN_USE:
        return ROLE_USE;
    default:
        return ROLE_OTHER;
    }
}

static OutlineItem item_between(const Source *source, const Token *first, const Token *last) {
    Span span = {source, first->start, last->end};
    OutlineItem item = {role_of(first->kind), span, span};
    if (first->kind == TOKEN_SHOW) {
        item.name.end = first->end;
    } else if (item.role != ROLE_RULE && item.role != ROLE_OTHER && last > first) {
        item.name = (Span){source, first[1].start, first[1].end};
    }
    return item;
}

/* In a broken text, a keyword inside a line may have been meant as a name. */
Outline outline_read(Pool *pool, const Source *source) {
    Reading reading = read_quietly(pool, source, parse);
    Outline outline = {0};
    const Token *first = reading.tokens.items;
    for (size_t i = 1; i < reading.tokens.count; i++) {
        const Token *token = &reading.tokens.items[i];
        bool is_trusted = token->starts_line || reading.syntax == SYNTAX_WHOLE;
        if (token->kind == TOKEN_END || (is_trusted && token_starts_statement(token->kind))) {
            VEC_PUSH(pool, &outline, item_between(source, first, token - 1));
            first = token;
        }
    }
    if (first == NULL) {
        Span whole = {source, 0, (uint32_t)source->length};
        VEC_PUSH(pool, &outline, (OutlineItem){ROLE_OTHER, whole, whole});
    }
    pool_free(reading.pool);
    return outline;
}

/* An `if` that opens an expression has a `then`, which a clause has only for an inner `if`. */
static bool is_a_test(const Token *token) {
    int unmatched = 0;
    int depth = 0;
    for (; token->kind != TOKEN_END; token++) {
        TokenKind kind = token->kind;
        depth += token_nesting(kind);
        unmatched += depth == 0 ? (kind == TOKEN_IF) - (kind == TOKEN_THEN) : 0;
        if (unmatched == 0) {
            return false;
        }
    }
    return true;
}

static Opening opening_of(const Token *token) {
    switch (token->kind) {
    case TOKEN_END:
        return OPENS_NOTHING;
    case TOKEN_IF:
        return is_a_test(token) ? OPENS_CLAUSE : OPENS_OTHER;
    case TOKEN_NOT:
        return token[1].kind == TOKEN_IN ? OPENS_CLAUSE : OPENS_OTHER;
    case TOKEN_MINUS:
        return token->start > 0 && token[1].start > token->end ? OPENS_CLAUSE : OPENS_OTHER;
    case TOKEN_COLON:
    case TOKEN_TILDE:
        return OPENS_OTHER;
    default:
        break;
    }
    bool is_joining = (token->kind >= TOKEN_SCORES && token->kind <= TOKEN_OR) ||
                      (token->kind >= TOKEN_COMMA && token->kind <= TOKEN_POWER);
    return token_starts_statement(token->kind) ? OPENS_STATEMENT
           : is_joining                        ? OPENS_CLAUSE
                                               : OPENS_OTHER;
}

Opening outline_opening(Pool *pool, const Source *line) {
    Reading reading = read_quietly(pool, line, scan);
    Opening opening = reading.tokens.count > 0 ? opening_of(reading.tokens.items) : OPENS_OTHER;
    pool_free(reading.pool);
    return opening;
}

const char *outline_keyword_at(size_t index) {
    TokenKind kind = (TokenKind)(TOKEN_PARAM + index);
    return token_is_keyword(kind) ? token_spelling(kind) : NULL;
}
