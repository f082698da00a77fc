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
} Mistake;

static bool say_at(const Mistake *mistake, const Token *token, const char *message,
                   const char *hint) {
    diagnose_error(mistake->parser->reporter, token_span(mistake->parser, token), hint, "%s",
                   message);
    return true;
}

static bool say(const Mistake *mistake, const char *message, const char *hint) {
    return say_at(mistake, mistake->found, message, hint);
}

/* The kind of the token so many places before the error, within the statement. */
static TokenKind before(const Mistake *mistake, ptrdiff_t places) {
    return mistake->found - mistake->first >= places ? mistake->found[-places].kind : TOKEN_END;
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

static bool is_inside(const Mistake *mistake, TokenKind opener) {
    return mistake->opener != NULL && mistake->opener->kind == opener;
}

static bool follows_value(const Mistake *mistake) {
    return mistake->expected[TOKEN_POWER];
}

static const char *describe_found(const Mistake *mistake) {
    Parser *parser = mistake->parser;
    switch (mistake->found->kind) {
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
                           literal_name(parser, token_span(parser, mistake->found)));
    }
}

/* Something is missing: point where it belongs, rather than at the start of the next statement. */
static Span gap(const Mistake *mistake) {
    if (ends_statement(mistake->found) && mistake->found > mistake->first) {
        return (Span){mistake->parser->source, mistake->found[-1].end, mistake->found[-1].end};
    }
    return token_span(mistake->parser, mistake->found);
}

static bool stray(const Mistake *mistake) {
    Parser *parser = mistake->parser;
    if (mistake->found->kind != TOKEN_STRAY) {
        return false;
    }
    if (parser->goal == TOKEN_GOAL_LABEL && parser->source->text[mistake->found->start] == '\\') {
        return say(mistake, "a label cannot hold an escape between its braces",
                   "give the value a name with `where`, and put the name in the braces");
    }
    tokens_explain_stray(parser->reporter, parser->scratch, token_span(parser, mistake->found));
    return true;
}

static bool say_keyword(const Mistake *mistake, const Token *token) {
    Pool *pool = mistake->parser->scratch;
    const char *word = token_spelling(token->kind);
    return say_at(mistake, token,
                  pool_printf(pool, "`%s` is a keyword, so it cannot be a name", word),
                  pool_printf(pool, "choose another name, such as `%s_`", word));
}

static bool keyword_as_name(const Mistake *mistake) {
    TokenKind kind = mistake->found->kind;
    /* In `for a in xs, move in ys` the comma has ended one statement and `move` begun another. */
    if ((kind == TOKEN_IN || kind == TOKEN_IS) && mistake->found == mistake->first + 1 &&
        mistake->first > mistake->parser->tokens.items && mistake->first[-1].kind == TOKEN_COMMA) {
        return say_keyword(mistake, mistake->first);
    }
    if (!mistake->expected[TOKEN_NAME] || !token_is_keyword(kind) ||
        ends_statement(mistake->found)) {
        return false;
    }
    /* Where a value could start, `then` or `in` more likely follows a missing one. */
    if (mistake->expected[TOKEN_NUMBER] && !token_starts_statement(kind) && kind != TOKEN_SCORES) {
        return false;
    }
    return say_keyword(mistake, mistake->found);
}

static bool misspelt_keyword(const Mistake *mistake) {
    Parser *parser = mistake->parser;
    if (mistake->found->kind != TOKEN_NAME) {
        return false;
    }
    const char *word = literal_name(parser, token_span(parser, mistake->found));
    Spelling spelling = spelling_begin(word);
    for (TokenKind kind = TOKEN_PARAM; token_is_keyword(kind); kind++) {
        if (mistake->expected[kind]) {
            spelling_offer(&spelling, token_spelling(kind));
        }
    }
    const char *hint = spelling_foreign(word);
    hint = hint != NULL ? hint : spelling_hint(parser->scratch, &spelling, NULL);
    return hint != NULL &&
           say(mistake, pool_printf(parser->scratch, "`%s` is not a keyword", word), hint);
}

/* `return x`, `let x = 1`: the foreign word has been read as a value. */
static bool foreign_prefix(const Mistake *mistake) {
    Parser *parser = mistake->parser;
    TokenKind kind = mistake->found->kind;
    if (before(mistake, 1) != TOKEN_NAME || (kind != TOKEN_NAME && kind != TOKEN_NUMBER) ||
        mistake->found->starts_line) {
        return false;
    }
    const char *word = literal_name(parser, token_span(parser, mistake->found - 1));
    const char *hint = spelling_foreign(word);
    return hint != NULL &&
           say_at(mistake, mistake->found - 1,
                  pool_printf(parser->scratch, "`%s` is not a keyword", word), hint);
}

static bool is_conditional_word(TokenKind kind) {
    return kind == TOKEN_IF || kind == TOKEN_THEN || kind == TOKEN_ELSE;
}

/* `x if c else y` is noticed at the `if`, or at the `else` where a clause could have begun. */
static bool conditional_backwards(const Mistake *mistake) {
    const Token *token = mistake->found;
    if (!follows_value(mistake) || mistake->expected[TOKEN_THEN]) {
        return false;
    }
    if (token->kind == TOKEN_ELSE) {
        do {
            token--;
        } while (token > mistake->first && !is_conditional_word(token->kind));
    }
    if (token->kind != TOKEN_IF) {
        return false;
    }
    const Token *next = token + 1;
    while (!ends_statement(next) && !is_conditional_word(next->kind)) {
        next++;
    }
    return next->kind == TOKEN_ELSE &&
           say_at(mistake, token, "the condition comes first in this language",
                  "write `if c then x else y`");
}

static bool equals_sign(const Mistake *mistake) {
    TokenKind kind = mistake->found->kind;
    if (kind == TOKEN_IS && mistake->expected[TOKEN_EQUAL]) {
        return say(mistake, "`=` does not compare",
                   mistake->expected[TOKEN_BECOMES]
                       ? "write `==` to compare, or `xs[i := v]` for a changed copy"
                       : "write `==`");
    }
    if ((kind == TOKEN_EQUAL || kind == TOKEN_BECOMES) && mistake->expected[TOKEN_IS]) {
        return say(mistake, "a name is given its value with `=`", "write `=`");
    }
    return false;
}

static bool tuple(const Mistake *mistake) {
    TokenKind kind = mistake->found->kind;
    bool wants_binder = mistake->expected[TOKEN_BOUND_PARAM];
    bool has_first_binder = before(mistake, 2) == TOKEN_FOR || before(mistake, 2) == TOKEN_WHERE ||
                            before(mistake, 2) == TOKEN_COMMA;
    bool wants_value = mistake->expected[TOKEN_IN] || mistake->expected[TOKEN_IS];
    if ((kind == TOKEN_OPEN_PAREN && wants_binder) ||
        (kind == TOKEN_COMMA && has_first_binder && wants_value && !follows_value(mistake))) {
        return say(mistake, "several names are bound at once in square brackets",
                   "write `for [a, b] in xs`, or `where [a, b] = pair`");
    }
    if (kind == TOKEN_COMMA && follows_value(mistake) && is_inside(mistake, TOKEN_OPEN_PAREN) &&
        mistake->expected[TOKEN_CLOSE_PAREN] && !mistake->expected[TOKEN_FOR]) {
        return say(mistake, "there are no tuples in this language", "write a list: `[a, b]`");
    }
    return false;
}

/* The nearest `for`, `where`, `if` or `else` before the error, within the same brackets. */
static TokenKind latest_clause(const Mistake *mistake) {
    int depth = 0;
    for (const Token *token = mistake->found; token > mistake->first && depth >= 0;) {
        TokenKind kind = (--token)->kind;
        depth += is_closer(kind) - is_opener(kind);
        if (depth == 0 && (kind == TOKEN_FOR || kind == TOKEN_WHERE || is_conditional_word(kind))) {
            return kind;
        }
    }
    return TOKEN_END;
}

static bool misplaced_sign(const Mistake *mistake) {
    TokenKind kind = mistake->found->kind;
    if (kind == TOKEN_COLON && is_inside(mistake, TOKEN_OPEN_BRACKET)) {
        return say(mistake, "a slice is not written with `:`",
                   "write `xs[i..j]`, which includes both ends");
    }
    if (kind == TOKEN_DOTS && follows_value(mistake)) {
        return say(mistake, "a range has only two ends",
                   "for a step, write `[2 * i for i in 0..n]`");
    }
    if (kind == TOKEN_FOR && follows_value(mistake) && mistake->opener != NULL) {
        return say(mistake, "these clauses need square brackets of their own",
                   "write `[x for x in xs]`");
    }
    if (kind == TOKEN_COMMA && follows_value(mistake) && latest_clause(mistake) == TOKEN_IF) {
        return say(mistake, "a comma cannot follow a condition",
                   "join conditions with `and`, and start another loop with `for`");
    }
    if (kind == TOKEN_SCORES && mistake->first->kind == TOKEN_MOVE && mistake->opener == NULL) {
        return say(mistake, "`scores` is out of place",
                   "write it once, before the clauses: `move -> result scores points for ...`");
    }
    if (kind == TOKEN_CLOSE_PAREN && mistake->first->kind == TOKEN_DEF &&
        mistake->found - mistake->first == 3) {
        return say(mistake, "a def without parameters has no parentheses", "leave them out");
    }
    return false;
}

static bool unbalanced(const Mistake *mistake) {
    Parser *parser = mistake->parser;
    TokenKind kind = mistake->found->kind;
    if (mistake->opener == NULL) {
        return is_closer(kind) && !mistake->expected[TOKEN_NUMBER] &&
               say(mistake,
                   pool_printf(parser->scratch, "this `%s` closes nothing", token_spelling(kind)),
                   "remove it, or add the bracket that it should close");
    }
    TokenKind closer = mistake->opener->kind + 1;
    bool is_outside = kind == TOKEN_END || token_starts_statement(kind) || kind == TOKEN_ARROW;
    if (!mistake->expected[closer] || !(is_outside || is_closer(kind))) {
        return false;
    }
    diagnose_unclosed(
        parser->reporter, gap(mistake),
        pool_printf(parser->scratch, "add `%s` here or earlier", token_spelling(closer)),
        token_span(parser, mistake->opener), token_spelling(mistake->opener->kind));
    return true;
}

/* What would let the statement go on, leaving out the operators, which nearly always would. */
static const char *describe_expected(const Mistake *mistake) {
    static const TokenKind WORTH_NAMING[] = {
        TOKEN_NAME,        TOKEN_STRING,        TOKEN_ARROW,      TOKEN_IS,
        TOKEN_IN,          TOKEN_THEN,          TOKEN_ELSE,       TOKEN_COMMA,
        TOKEN_CLOSE_PAREN, TOKEN_CLOSE_BRACKET, TOKEN_CLOSE_BRACE};
    if (mistake->expected[TOKEN_NUMBER]) {
        return "a value";
    }
    Text text = text_new(mistake->parser->scratch);
    for (size_t i = 0; i < COUNT_OF(WORTH_NAMING); i++) {
        TokenKind kind = WORTH_NAMING[i];
        if (!mistake->expected[kind] || (kind == TOKEN_IN && follows_value(mistake))) {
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
    case TOKEN_CLAIM:
        return "a claim is written `claim \"title\": condition for n in 0..100`";
    default:
        return "a statement starts with param, def, use, position, move, code, symmetry, formula, "
               "claim, misere or loopy";
    }
}

static const char *general_cure(const Mistake *mistake) {
    Parser *parser = mistake->parser;
    TokenKind kind = mistake->found->kind;
    bool starts_value = (kind >= TOKEN_NAME && kind <= TOKEN_STRING) || is_opener(kind);
    if (follows_value(mistake) &&
        (mistake->expected[TOKEN_THEN] || mistake->expected[TOKEN_ELSE])) {
        return "a choice is written `if c then x else y`, with both branches";
    }
    if (parser->goal == TOKEN_GOAL_FILE && mistake->found->starts_line && starts_value &&
        mistake->expected[TOKEN_END]) {
        return statement_form(TOKEN_END);
    }
    if (follows_value(mistake) && starts_value) {
        return "an operator or a comma may be missing before it";
    }
    if (mistake->expected[TOKEN_BOUND_PARAM] && mistake->expected[TOKEN_CLOSE_PAREN]) {
        return "clauses go with a lone argument; among several, write `[x for x in xs]`";
    }
    if (mistake->expected[TOKEN_NUMBER] && before(mistake, 1) != TOKEN_END) {
        return pool_printf(parser->scratch, "add a value after `%s`",
                           token_spelling(before(mistake, 1)));
    }
    if (parser->goal == TOKEN_GOAL_FILE) {
        return statement_form(mistake->first->kind);
    }
    return parser->goal == TOKEN_GOAL_QUERY
               ? "a query is written `heap(7)` or `heap(n) for n in 0..20`"
               : "a label holds one expression between braces; write `{{` for a brace itself";
}

static void anything_else(const Mistake *mistake) {
    Reporter *reporter = mistake->parser->reporter;
    if (mistake->expected[TOKEN_END]) {
        diagnose_error(reporter, gap(mistake), general_cure(mistake), "did not expect %s here",
                       describe_found(mistake));
    } else {
        diagnose_error(reporter, gap(mistake), general_cure(mistake), "expected %s, but found %s",
                       describe_expected(mistake), describe_found(mistake));
    }
}

void mistakes_report(Parser *parser, const bool *expected) {
    Mistake mistake = {.parser = parser,
                       .first = parser_statement_start(parser),
                       .found = &parser->tokens.items[parser->next - 1],
                       .expected = expected};
    mistake.opener = find_opener(mistake.first, mistake.found);
    if (!(stray(&mistake) || keyword_as_name(&mistake) || misspelt_keyword(&mistake) ||
          foreign_prefix(&mistake) || conditional_backwards(&mistake) || equals_sign(&mistake) ||
          tuple(&mistake) || misplaced_sign(&mistake) || unbalanced(&mistake))) {
        anything_else(&mistake);
    }
}
