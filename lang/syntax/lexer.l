/* Splits text into tokens. It rejects nothing: what is no part of the language becomes a
 * TOKEN_STRAY. It reads a copy in which tokens.c has put ASCII for what stands for it, with \1 for
 * a curly double quote and \2 for a single one, since those do not close a straight quote. */

%option reentrant 8bit nodefault noyywrap noinput nounput never-interactive nounistd
%option noyyalloc noyyrealloc noyyfree prefix="flex_" extra-type="LexerState *"

%top{
#include "lang/syntax/tokens.h"
}

%{
#define YY_DECL int lexer_next(yyscan_t yyscanner)
/* flex's code names these streams, but it is given a buffer and has no rule that echoes. */
#undef stdin
#undef stdout
#define stdin NULL
#define stdout NULL
#define YY_USER_ACTION yyextra->start = yyextra->end; yyextra->end += (uint32_t)yyleng;

/* flex's own handler would end the process. It is named here only so that it counts as used. */
#define YY_FATAL_ERROR(message) \
    ((void)yy_fatal_error, \
     fail(pool_context(yyget_extra(yyscanner)->pool), NULL, "cannot read the text: %s", message))
%}

%x COMMENT

letter     [A-Za-z_\x80-\xff]
digit      [0-9]
escape     \\[^\r\n\0]
string     \"([^"\\\r\n\0]|{escape})*
character  '([^'\\\r\n\0]|{escape})*
curly      \x01([^"\x01\\\r\n\0]|{escape})*
curly_one  \x02([^'\x02\\\r\n\0]|{escape})*

%%

[ \t\f\v]+
<*>[\r\n]        { yyextra->starts_line = true; BEGIN(INITIAL); }

    /* Zero bytes are matched singly, because flex rescans a token for each one inside it. */
"#"             BEGIN(COMMENT);
<COMMENT>[^\r\n\0]+|\0

"param"         return TOKEN_PARAM;
"def"           return TOKEN_DEF;
"use"           return TOKEN_USE;
"misere"        return TOKEN_MISERE;
"loopy"         return TOKEN_LOOPY;
"position"      return TOKEN_POSITION;
"move"          return TOKEN_MOVE;
"code"          return TOKEN_CODE;
"symmetry"      return TOKEN_SYMMETRY;
"formula"       return TOKEN_FORMULA;
"claim"         return TOKEN_CLAIM;
"scores"        return TOKEN_SCORES;
"for"           return TOKEN_FOR;
"where"         return TOKEN_WHERE;
"if"            return TOKEN_IF;
"then"          return TOKEN_THEN;
"else"          return TOKEN_ELSE;
"in"            return TOKEN_IN;
"and"           return TOKEN_AND;
"or"            return TOKEN_OR;
"not"           return TOKEN_NOT;
"true"          return TOKEN_TRUE;
"false"         return TOKEN_FALSE;
"nothing"       return TOKEN_NOTHING;

{letter}({letter}|{digit})*             return TOKEN_NAME;
{digit}+"."{digit}[0-9A-Za-z_]*         |
{digit}[0-9A-Za-z_]*                    return TOKEN_NUMBER;
{string}\"|{curly}["\x01]               return TOKEN_STRING;
{character}'|{curly_one}['\x02]         return TOKEN_CHARACTER;

"("             return TOKEN_OPEN_PAREN;
")"             return TOKEN_CLOSE_PAREN;
"["             return TOKEN_OPEN_BRACKET;
"]"             return TOKEN_CLOSE_BRACKET;
"{"             return TOKEN_OPEN_BRACE;
"}"             return TOKEN_CLOSE_BRACE;
","             return TOKEN_COMMA;
":"             return TOKEN_COLON;
"="             return TOKEN_IS;
":="            return TOKEN_BECOMES;
"->"            return TOKEN_ARROW;
".."            return TOKEN_DOTS;
"=="            return TOKEN_EQUAL;
"!="            return TOKEN_NOT_EQUAL;
"<"             return TOKEN_LESS;
"<="            return TOKEN_LESS_EQUAL;
">"             return TOKEN_GREATER;
">="            return TOKEN_GREATER_EQUAL;
"|"             return TOKEN_BAR;
"^"             return TOKEN_CARET;
"&"             return TOKEN_AMPERSAND;
"<<"            return TOKEN_SHIFT_LEFT;
">>"            return TOKEN_SHIFT_RIGHT;
"+"             return TOKEN_PLUS;
"-"             return TOKEN_MINUS;
"*"             return TOKEN_STAR;
"/"             return TOKEN_SLASH;
"%"             return TOKEN_PERCENT;
"~"             return TOKEN_TILDE;
"**"            return TOKEN_POWER;

    /* Other languages' signs, quotes that are never closed, and anything else. */
"&&"|"||"|"//"|"/*"|"..<"|"..="|"..."|"=>"|"=<"|"<>"|"==="|"!=="|"++"   |
{string}|{character}|{curly}|{curly_one}|.                              return TOKEN_STRAY;

%%

void *yyalloc(yy_size_t size, yyscan_t lexer) {
    return pool_alloc(yyget_extra(lexer)->pool, size, 1);
}

void *yyrealloc(void *block, yy_size_t size, yyscan_t lexer) {
    return pool_resize(yyget_extra(lexer)->pool, block, size, 1);
}

void yyfree(void *block, yyscan_t lexer) {
    pool_release(yyget_extra(lexer)->pool, block);
}

/* The lexer needs no closing: all of it lives in the state's pool. */
void *lexer_open(LexerState *state, const char *bytes, size_t length) {
    yyscan_t lexer = NULL;
    state->starts_line = true;
    yylex_init_extra(state, &lexer);
    yy_scan_bytes(bytes, (int)length, lexer);
    return lexer;
}
