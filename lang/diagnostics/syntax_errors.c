/* Turns a syntax error into a message with a cure. Each function below recognises one family of
 * mistakes from the tokens around the error; the first that applies speaks. */
#include "lang/syntax/syntax.h"
#include "runtime/text/spelling.h"
#include "runtime/text/text.h"

typedef struct {
    Parser *parser;
    const Token *first; /* of the statement */
    const Token *found;
    const Token *opener; /* the innermost bracket that is open; may be NULL */
    const bool *expected;
} SyntaxError;

static bool say_at(const SyntaxError *error, const Token *token, const char *message,
                   const char *hint) {
    diagnose_error(error->parser->reporter, token_span(error->parser, token), hint, "%s", message);
    return true;
}

static bool say(const SyntaxError *error, const char *message, const char *hint) {
    return say_at(error, error->found, message, hint);
}

/* The kind of the token so many places before the error, within the statement. */
static TokenKind before(const SyntaxError *error, ptrdiff_t places) {
    return error->found - error->first >= places ? error->found[-places].kind : TOKEN_END;
}

static bool ends_statement(const Token *token) {
    return token->kind == TOKEN_END || (token->starts_line && token_starts_statement(token->kind));
}

static bool is_opener(TokenKind kind) {
    return kind == TOKEN_OPEN_PAREN || kind == TOKEN_OPEN_BRACKET || kind == TOKEN_OPEN_BRACE;
}

static bool is_closer(TokenKind kind) {
    return kind == TOKEN_CLOSE_PAREN || kind == TOKEN_CLOSE_BRACKET || kind == TOKEN_CLOSE_BRACE;
}

static const Token *find_opener(const Token *first, const Token *token) {
    int depth = 0;
    while (token > first) {
        token--;
        depth += is_closer(token->kind) - is_opener(token->kind);
        if (depth < 0) {
            return token;
        }
    }
    return NULL;
}

static bool is_inside(const SyntaxError *error, TokenKind opener) {
    return error->opener != NULL && error->opener->kind == opener;
}

static bool follows_value(const SyntaxError *error) {
    return error->expected[TOKEN_POWER];
}

static const char *describe_found(const SyntaxError *error) {
    Parser *parser = error->parser;
    switch (error->found->kind) {
    case TOKEN_END:
        return parser->goal == TOKEN_GOAL_FILE    ? "the end of the file"
               : parser->goal == TOKEN_GOAL_QUERY ? "the end of the query"
                                                  : "`}`";
    case TOKEN_STRING:
        return "text in quotes";
    case TOKEN_CHARACTER:
        return "a character in quotes";
    case TOKEN_NUMBER:
        return "a number";
    default:
        return pool_printf(parser->scratch, "`%s`",
                           literal_name(parser, token_span(parser, error->found)));
    }
}

/* Something is missing: point where it belongs, rather than at the start of the next statement. */
static Span gap(const SyntaxError *error) {
    if (ends_statement(error->found) && error->found > error->first) {
        return (Span){error->parser->source, error->found[-1].end, error->found[-1].end};
    }
    return token_span(error->parser, error->found);
}

static bool stray(const SyntaxError *error) {
    Parser *parser = error->parser;
    if (error->found->kind != TOKEN_STRAY) {
        return false;
    }
    if (parser->goal == TOKEN_GOAL_LABEL && parser->source->text[error->found->start] == '\\') {
        return say(error, "a label cannot hold an escape between its braces",
                   "give the value a name with `where`, and put the name in the braces");
    }
    tokens_explain_stray(parser->reporter, parser->scratch, token_span(parser, error->found));
    return true;
}

static bool say_keyword(const SyntaxError *error, const Token *token) {
    Pool *pool = error->parser->scratch;
    const char *word = token_spelling(token->kind);
    return say_at(error, token,
                  pool_printf(pool, "`%s` is a keyword, so it cannot be a name", word),
                  pool_printf(pool, "choose another name, such as `%s_`", word));
}

static bool keyword_as_name(const SyntaxError *error) {
    TokenKind kind = error->found->kind;
    /* In `for a in xs, move in ys` the comma has ended one statement and `move` begun another. */
    if ((kind == TOKEN_IN || kind == TOKEN_IS) && error->found == error->first + 1 &&
        error->first > error->parser->tokens.items && error->first[-1].kind == TOKEN_COMMA) {
        return say_keyword(error, error->first);
    }
    if (!error->expected[TOKEN_NAME] || !token_is_keyword(kind) || ends_statement(error->found)) {
        return false;
    }
    /* Where a value could start, `then` or `in` more likely follows a missing one. */
    if (error->expected[TOKEN_NUMBER] && !token_starts_statement(kind) && kind != TOKEN_SCORES) {
        return false;
    }
    return say_keyword(error, error->found);
}

static bool misspelt_keyword(const SyntaxError *error) {
    Parser *parser = error->parser;
    if (error->found->kind != TOKEN_NAME) {
        return false;
    }
    const char *word = literal_name(parser, token_span(parser, error->found));
    Spelling spelling = spelling_begin(word);
    for (TokenKind kind = TOKEN_PARAM; token_is_keyword(kind); kind++) {
        if (error->expected[kind]) {
            spelling_offer(&spelling, token_spelling(kind));
        }
    }
    const char *hint = spelling_foreign(word);
    hint = hint != NULL ? hint : spelling_hint(parser->scratch, &spelling, NULL);
    return hint != NULL &&
           say(error, pool_printf(parser->scratch, "`%s` is not a keyword", word), hint);
}

/* `return x`, `let x = 1`: the foreign word has been read as a value. */
static bool foreign_prefix(const SyntaxError *error) {
    Parser *parser = error->parser;
    TokenKind kind = error->found->kind;
    if (before(error, 1) != TOKEN_NAME || (kind != TOKEN_NAME && kind != TOKEN_NUMBER) ||
        error->found->starts_line) {
        return false;
    }
    const char *word = literal_name(parser, token_span(parser, error->found - 1));
    const char *hint = spelling_foreign(word);
    return hint != NULL &&
           say_at(error, error->found - 1,
                  pool_printf(parser->scratch, "`%s` is not a keyword", word), hint);
}

/* The numbers from the error on, as arguments. Where they may be only the start of those, `...`. */
static const char *bare_arguments(const SyntaxError *error) {
    Parser *parser = error->parser;
    Text text = text_new(parser->scratch);
    const Token *token = error->found;
    for (; token->kind == TOKEN_NUMBER && token - error->found < 16; token++) {
        Span span = token_span(parser, token);
        text_add(&text, token > error->found ? ", " : "");
        text_add_bytes(&text, span.source->text + span.start, span.end - span.start);
        token += error->opener == NULL && token[1].kind == TOKEN_COMMA;
    }
    bool is_whole = ends_statement(token) || is_closer(token->kind) ||
                    (token->kind == TOKEN_PLUS && token[1].kind == TOKEN_NAME);
    return is_whole ? text_string(&text) : "...";
}

/* `nim 5`, `heap n`. The parser cannot tell whether the name is one that takes arguments. */
static bool call_without_parentheses(const SyntaxError *error) {
    Parser *parser = error->parser;
    TokenKind kind = error->found->kind;
    if (parser->goal != TOKEN_GOAL_QUERY || before(error, 1) != TOKEN_NAME ||
        !error->expected[TOKEN_PLUS] || (kind != TOKEN_NUMBER && kind != TOKEN_NAME) ||
        error->expected[TOKEN_THEN] || error->expected[TOKEN_ELSE]) {
        return false;
    }
    const char *name = literal_name(parser, token_span(parser, error->found - 1));
    return say(error,
               pool_printf(parser->scratch, "a `(` or an operator is missing after `%s`", name),
               pool_printf(parser->scratch, "for a position or a call, write `%s(%s)`", name,
                           bare_arguments(error)));
}

static bool is_conditional_word(TokenKind kind) {
    return kind == TOKEN_IF || kind == TOKEN_THEN || kind == TOKEN_ELSE;
}

/* `x if c else y` is noticed at the `if`, or at the `else` where a clause could have begun. */
static bool conditional_backwards(const SyntaxError *error) {
    const Token *token = error->found;
    if (!follows_value(error) || error->expected[TOKEN_THEN]) {
        return false;
    }
    if (token->kind == TOKEN_ELSE) {
        do {
            token--;
        } while (token > error->first && !is_conditional_word(token->kind));
    }
    if (token->kind != TOKEN_IF) {
        return false;
    }
    const Token *next = token + 1;
    while (!ends_statement(next) && !is_conditional_word(next->kind)) {
        next++;
    }
    return next->kind == TOKEN_ELSE &&
           say_at(error, token, "the condition comes first in this language",
                  "write `if c then x else y`");
}

static bool equals_sign(const SyntaxError *error) {
    TokenKind kind = error->found->kind;
    if (kind == TOKEN_IS && error->expected[TOKEN_EQUAL]) {
        return say(error, "`=` does not compare",
                   error->expected[TOKEN_BECOMES]
                       ? "write `==` to compare, or `xs[i := v]` for a changed copy"
                       : "write `==`");
    }
    if ((kind == TOKEN_EQUAL || kind == TOKEN_BECOMES) && error->expected[TOKEN_IS]) {
        return say(error, "a name is given its value with `=`", "write `=`");
    }
    return false;
}

static bool tuple(const SyntaxError *error) {
    TokenKind kind = error->found->kind;
    bool wants_binder = error->expected[TOKEN_BOUND_PARAM];
    bool has_first_binder = before(error, 2) == TOKEN_FOR || before(error, 2) == TOKEN_WHERE ||
                            before(error, 2) == TOKEN_COMMA;
    bool wants_value = error->expected[TOKEN_IN] || error->expected[TOKEN_IS];
    if ((kind == TOKEN_OPEN_PAREN && wants_binder) ||
        (kind == TOKEN_COMMA && has_first_binder && wants_value && !follows_value(error))) {
        return say(error, "several names are bound at once in square brackets",
                   "write `for [a, b] in xs`, or `where [a, b] = pair`");
    }
    if (kind == TOKEN_COMMA && follows_value(error) && is_inside(error, TOKEN_OPEN_PAREN) &&
        error->expected[TOKEN_CLOSE_PAREN] && !error->expected[TOKEN_FOR]) {
        return say(error, "there are no tuples in this language", "write a list: `[a, b]`");
    }
    return false;
}

/* The nearest `for`, `where`, `if` or `else` before the error, within the same brackets. */
static TokenKind latest_clause(const SyntaxError *error) {
    int depth = 0;
    for (const Token *token = error->found; token > error->first && depth >= 0;) {
        TokenKind kind = (--token)->kind;
        depth += is_closer(kind) - is_opener(kind);
        if (depth == 0 && (kind == TOKEN_FOR || kind == TOKEN_WHERE || is_conditional_word(kind))) {
            return kind;
        }
    }
    return TOKEN_END;
}

/* `def xs = 1, 2`, but neither `def a = 1, b = 2` nor a comma at the end. */
static bool list_without_brackets(const SyntaxError *error) {
    const Token *comma = error->found;
    TokenKind keyword = error->first->kind;
    return (keyword == TOKEN_DEF || keyword == TOKEN_PARAM) && comma->kind == TOKEN_COMMA &&
           follows_value(error) && error->opener == NULL && latest_clause(error) == TOKEN_END &&
           !ends_statement(comma + 1) && comma[2].kind != TOKEN_IS &&
           say(error, "several values need square brackets", "write a list: `[a, b]`");
}

static bool misplaced_sign(const SyntaxError *error) {
    TokenKind kind = error->found->kind;
    if (kind == TOKEN_COLON && is_inside(error, TOKEN_OPEN_BRACKET)) {
        return say(error, "a slice is not written with `:`",
                   "write `xs[i..j]`, which includes both ends");
    }
    if (kind == TOKEN_DOTS && follows_value(error)) {
        return say(error, "a range has only two ends", "for a step, write `[2 * i for i in 0..n]`");
    }
    if (kind == TOKEN_FOR && follows_value(error) && error->opener != NULL) {
        return say(error, "these clauses need square brackets of their own",
                   "write `[x for x in xs]`");
    }
    if (kind == TOKEN_COMMA && follows_value(error) && latest_clause(error) == TOKEN_IF) {
        return say(error, "a comma cannot follow a condition",
                   "join conditions with `and`, and start another loop with `for`");
    }
    if (kind == TOKEN_SCORES && error->first->kind == TOKEN_MOVE && error->opener == NULL) {
        return say(error, "`scores` is out of place",
                   "write it once, before the clauses: `move -> result scores points for ...`");
    }
    if (kind == TOKEN_CLOSE_PAREN && error->first->kind == TOKEN_DEF &&
        error->found - error->first == 3) {
        return say(error, "a def without parameters has no parentheses", "leave them out");
    }
    return false;
}

static bool unbalanced(const SyntaxError *error) {
    Parser *parser = error->parser;
    TokenKind kind = error->found->kind;
    if (error->opener == NULL) {
        return is_closer(kind) && !error->expected[TOKEN_NUMBER] &&
               say(error,
                   pool_printf(parser->scratch, "this `%s` closes nothing", token_spelling(kind)),
                   "remove it, or add the bracket that it should close");
    }
    TokenKind closer = error->opener->kind + 1;
    bool is_outside = kind == TOKEN_END || token_starts_statement(kind) || kind == TOKEN_ARROW;
    if (!error->expected[closer] || !(is_outside || is_closer(kind))) {
        return false;
    }
    diagnose_unclosed(
        parser->reporter, gap(error),
        pool_printf(parser->scratch, "add `%s` here or earlier", token_spelling(closer)),
        token_span(parser, error->opener), token_spelling(error->opener->kind));
    return true;
}

/* What would let the statement go on, leaving out the operators, which nearly always would. */
static const char *describe_expected(const SyntaxError *error) {
    static const TokenKind WORTH_NAMING[] = {
        TOKEN_NAME,        TOKEN_STRING,        TOKEN_ARROW,      TOKEN_IS,
        TOKEN_IN,          TOKEN_THEN,          TOKEN_ELSE,       TOKEN_COMMA,
        TOKEN_CLOSE_PAREN, TOKEN_CLOSE_BRACKET, TOKEN_CLOSE_BRACE};
    if (error->expected[TOKEN_NUMBER]) {
        return "a value";
    }
    Text text = text_new(error->parser->scratch);
    for (size_t i = 0; i < COUNT_OF(WORTH_NAMING); i++) {
        TokenKind kind = WORTH_NAMING[i];
        if (!error->expected[kind] || (kind == TOKEN_IN && follows_value(error))) {
            continue;
        }
        text_add(&text, text.bytes.count > 0 ? " or " : "");
        if (kind == TOKEN_NAME || kind == TOKEN_STRING) {
            text_add(&text, kind == TOKEN_NAME ? "a name" : "text in quotes");
        } else {
            text_printf(&text, "`%s`", token_spelling(kind));
        }
    }
    return text.bytes.count > 0 ? text_string(&text) : "`:=`";
}

static const char *statement_form(TokenKind keyword) {
    switch (keyword) {
    case TOKEN_PARAM:
        return "a param is written `param m = 3`";
    case TOKEN_DEF:
        return "a def is written `def name(x, y) = value`";
    case TOKEN_USE:
        return "a use is written `use nim`, `use \"other.game\"` or `use bash(m = 5)`";
    case TOKEN_POSITION:
        return "a position is written `position name(n, xs: list) if condition`";
    case TOKEN_MOVE:
        return "a move is written `move \"label\" -> result for k in 1..n if condition`";
    case TOKEN_CODE:
        return "a code is written `code \"0.77\"`";
    case TOKEN_SYMMETRY:
        return "a symmetry is written `symmetry sheet(h, w)`";
    case TOKEN_FORMULA:
        return "a formula is written `formula sg = value` or `formula losing = condition`";
    case TOKEN_SHOW:
        return "a drawing is written `show \"X\" * r for r in rows`";
    case TOKEN_CLAIM:
        return "a claim is written `claim \"title\": condition for n in 0..100`";
    default:
        return "a statement starts with param, def, use, position, move, code, symmetry, formula, "
               "claim, misere or loopy";
    }
}

static const char *general_cure(const SyntaxError *error) {
    Parser *parser = error->parser;
    TokenKind kind = error->found->kind;
    bool starts_value = (kind >= TOKEN_NAME && kind <= TOKEN_STRING) || is_opener(kind);
    if (follows_value(error) && (error->expected[TOKEN_THEN] || error->expected[TOKEN_ELSE])) {
        return "a choice is written `if c then x else y`, with both branches";
    }
    if (parser->goal == TOKEN_GOAL_FILE && error->found->starts_line && starts_value &&
        error->expected[TOKEN_END]) {
        return statement_form(TOKEN_END);
    }
    if (follows_value(error) && starts_value) {
        return "an operator or a comma may be missing before it";
    }
    if (error->expected[TOKEN_BOUND_PARAM] && error->expected[TOKEN_CLOSE_PAREN]) {
        return "clauses go with a lone argument; among several, write `[x for x in xs]`";
    }
    if (error->expected[TOKEN_NUMBER] && before(error, 1) != TOKEN_END) {
        return pool_printf(parser->scratch, "add a value after `%s`",
                           token_spelling(before(error, 1)));
    }
    if (parser->goal == TOKEN_GOAL_FILE) {
        return statement_form(error->first->kind);
    }
    return parser->goal == TOKEN_GOAL_QUERY
               ? "a query is written `heap(7)` or `heap(n) for n in 0..20`"
               : "a label holds one expression between braces; write `{{` for a brace itself";
}

static void anything_else(const SyntaxError *error) {
    Reporter *reporter = error->parser->reporter;
    if (error->expected[TOKEN_END]) {
        diagnose_error(reporter, gap(error), general_cure(error), "did not expect %s here",
                       describe_found(error));
    } else {
        diagnose_error(reporter, gap(error), general_cure(error), "expected %s, but found %s",
                       describe_expected(error), describe_found(error));
    }
}

void syntax_error_report(Parser *parser, const bool *expected) {
    SyntaxError error = {.parser = parser,
                         .first = parser_statement_start(parser),
                         .found = &parser->tokens.items[parser->next - 1],
                         .expected = expected};
    error.opener = find_opener(error.first, error.found);
    if (!(stray(&error) || keyword_as_name(&error) || misspelt_keyword(&error) ||
          foreign_prefix(&error) || conditional_backwards(&error) || equals_sign(&error) ||
          tuple(&error) || list_without_brackets(&error) || misplaced_sign(&error) ||
          unbalanced(&error) || call_without_parentheses(&error))) {
        anything_else(&error);
    }
}
