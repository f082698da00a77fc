/* The grammar. Actions only build the tree, through the functions of syntax.h. A token has no
 * value: its span is enough to read it from the source. */

%require "3.8"
%define api.pure full
%define api.prefix {grammar_}
%define api.token.prefix {TOKEN_}
%define api.token.raw
%define api.value.type union
%define api.location.type {Span}
%define parse.error custom
%define parse.lac full
%locations
%param {Parser *parser}
%expect 0

%code requires {
#include "lang/check/module.h"

typedef struct Parser Parser;
}

%code {
#include "lang/syntax/syntax.h"

#define YYLLOC_DEFAULT(span, parts, count) \
    ((span) = (count) > 0 ? span_join(YYRHSLOC(parts, 1), YYRHSLOC(parts, count)) \
                          : (Span){parser->source, YYRHSLOC(parts, 0).end, YYRHSLOC(parts, 0).end})

/* The stacks grow in a pool, so a failure that unwinds through the parser leaks nothing. */
#define GROW(stack, bytes, capacity) \
    (*(stack) = parser_grow_stack(parser, *(stack), (size_t)(bytes), (size_t)*(capacity), \
                                  sizeof **(stack)))
#define yyoverflow(message, states, state_bytes, values, value_bytes, spans, span_bytes, capacity) \
    (*(capacity) *= 2, GROW(states, state_bytes, capacity), GROW(values, value_bytes, capacity), \
     GROW(spans, span_bytes, capacity))

/* With custom reports, bison calls this only when a stack of its own is full. */
static void grammar_error(const Span *span, Parser *parser, const char *message) {
    (void)message;
    tree_reject_depth(parser, *span);
}
}

%token END 0
%token PARAM "param" DEF "def" USE "use" MISERE "misere" LOOPY "loopy" POSITION "position"
       MOVE "move" CODE "code" SYMMETRY "symmetry" FORMULA "formula" CLAIM "claim"
%token SCORES "scores" FOR "for" WHERE "where" IF "if" THEN "then" ELSE "else" IN "in"
       AND "and" OR "or" NOT "not" TRUE "true" FALSE "false" NOTHING "nothing"
%token OPEN_PAREN "(" CLOSE_PAREN ")" OPEN_BRACKET "[" CLOSE_BRACKET "]" OPEN_BRACE "{"
       CLOSE_BRACE "}" COMMA "," COLON ":" IS "=" BECOMES ":=" ARROW "->" DOTS ".."
%token EQUAL "==" NOT_EQUAL "!=" LESS "<" LESS_EQUAL "<=" GREATER ">" GREATER_EQUAL ">="
       BAR "|" CARET "^" AMPERSAND "&" SHIFT_LEFT "<<" SHIFT_RIGHT ">>" PLUS "+" MINUS "-"
       STAR "*" SLASH "/" PERCENT "%" TILDE "~" POWER "**"
%token NAME NUMBER CHARACTER STRING
%token BOUND_PARAM  /* `param` at the start of a binder */
%token SHOW "show"  /* the name `show` at the start of a statement */
%token STRAY        /* fits nowhere */
%token GOAL_FILE GOAL_QUERY GOAL_LABEL

%type <Node *> expr primary collection guard score
%type <Nodes> arguments items changes
%type <Locals> parameters names
%type <Clauses> clauses some_clauses loops wheres
%type <Clause *> binder
%type <QueryNode *> query
%type <KindNode *> fields field_list
%type <UseSettings> settings setting_list
%type <Span> label word
%type <Operator> comparison

/* Loosest first. The token "not" is ranked as the start of `not in`. */
%precedence "else"
%left "or"
%left "and"
%precedence NEGATION
%left "==" "!=" "<" "<=" ">" ">=" "in" "not"
%nonassoc ".."
%left "|"
%left "^"
%left "&"
%left "<<" ">>"
%left "+" "-"
%left "*" "/" "%"
%precedence "~"
%right "**"

%%

goal
    : GOAL_FILE statements
    | GOAL_QUERY query                  { parser->query = $2; }
    | GOAL_LABEL expr                   { parser->label_part = $2; }
    ;

statements
    : %empty
    | statements statement              { parser->statement = @2.end; }
    | statements error                  { parser_recover(parser); yyclearin; yyerrok; }
    ;

statement
    : "param" NAME "=" expr             { statement_param(parser, @2, $4); }
    | "def" NAME parameters "=" expr clauses
                                        { statement_def(parser, @2, $3, $5, $6); }
    | "use" NAME settings               { statement_use(parser, @2, $3); }
    | "use" STRING settings             { statement_use(parser, @2, $3); }
    | "misere"                          { parser->module->is_misere = true; }
    | "loopy"                           { parser->module->is_loopy = true; }
    | "position" NAME fields guard      { statement_position(parser, @2, $3, $4); }
    | "move" label "->" expr score clauses
                                        { statement_move(parser, @$, $2, $4, $5, $6); }
    | "code" STRING                     { statement_code(parser, @1, @2); }
    | "symmetry" query                  { statement_symmetry(parser, @1, $2); }
    | "formula" NAME "=" expr clauses   { statement_formula(parser, @1, @2, $4, $5); }
    | "show" expr clauses               { statement_show(parser, @$, @1, $2, $3); }
    | "claim" query                     { statement_claim(parser, NO_SPAN, $2); }
    | "claim" STRING ":" query          { statement_claim(parser, @2, $4); }
    ;

comma: %empty | "," ;

parameters
    : %empty                            { $$ = (Locals){0}; }
    | "(" names comma ")"               { $$ = $2; }
    ;

names
    : NAME                              { $$ = tree_add_local(parser, (Locals){0}, @1); }
    | names "," NAME                    { $$ = tree_add_local(parser, $1, @3); }
    ;

settings
    : %empty                            { $$ = (UseSettings){0}; }
    | "(" setting_list comma ")"        { $$ = $2; }
    ;

setting_list
    : NAME "=" expr
        { $$ = statement_add_setting(parser, (UseSettings){0}, @1, $3); }
    | setting_list "," NAME "=" expr    { $$ = statement_add_setting(parser, $1, @3, $5); }
    ;

fields
    : %empty                            { $$ = NULL; }
    | "(" ")"                           { $$ = NULL; }
    | "(" field_list comma ")"          { $$ = $2; }
    ;

field_list
    : NAME
        { $$ = statement_add_field(parser, NULL, @1, NO_SPAN, NO_SPAN); }
    | NAME ":" NAME word                { $$ = statement_add_field(parser, NULL, @1, @3, $4); }
    | field_list "," NAME
        { $$ = statement_add_field(parser, $1, @3, NO_SPAN, NO_SPAN); }
    | field_list "," NAME ":" NAME word { $$ = statement_add_field(parser, $1, @3, @5, $6); }
    ;

word:  %empty { $$ = NO_SPAN; } | NAME          { $$ = @1; } ;
label: %empty { $$ = NO_SPAN; } | STRING        { $$ = @1; } ;
guard: %empty { $$ = NULL; }    | "if" expr     { $$ = $2; } ;
score: %empty { $$ = NULL; }    | "scores" expr { $$ = $2; } ;

query: expr clauses                     { $$ = tree_query(parser, @$, $1, $2); } ;

clauses
    : %empty                            { $$ = (Clauses){0}; }
    | some_clauses
    ;

some_clauses
    : loops comma                       { $$ = $1; }
    | wheres comma                      { $$ = $1; }
    | clauses "if" expr                 { $$ = tree_add_clause(parser, $1, CLAUSE_IF, NULL, $3); }
    ;

loops
    : clauses "for" binder "in" expr    { $$ = tree_add_clause(parser, $1, CLAUSE_FOR, $3, $5); }
    | loops "," binder "in" expr        { $$ = tree_add_clause(parser, $1, CLAUSE_FOR, $3, $5); }
    ;

wheres
    : clauses "where" binder "=" expr   { $$ = tree_add_clause(parser, $1, CLAUSE_WHERE, $3, $5); }
    | wheres "," binder "=" expr        { $$ = tree_add_clause(parser, $1, CLAUSE_WHERE, $3, $5); }
    ;

binder
    : NAME
        { $$ = tree_binder(parser, @$, BIND_NAME, tree_add_local(parser, (Locals){0}, @1)); }
    | "[" names comma "]"               { $$ = tree_binder(parser, @$, BIND_UNPACK, $2); }
    | BOUND_PARAM NAME
        { $$ = tree_binder(parser, @$, BIND_PARAM, tree_add_local(parser, (Locals){0}, @2)); }
    ;

expr
    : "if" expr "then" expr "else" expr { $$ = tree_of(parser, NODE_IF, @$, $2, $4, $6); }
    | expr "or" expr                    { $$ = tree_of(parser, NODE_OR, @$, $1, $3, NULL); }
    | expr "and" expr                   { $$ = tree_of(parser, NODE_AND, @$, $1, $3, NULL); }
    | "not" expr %prec NEGATION         { $$ = tree_of(parser, NODE_NOT, @$, $2, NULL, NULL); }
    | expr comparison expr %prec "=="   { $$ = tree_compare(parser, $1, $2, $3); }
    | expr ".." expr                    { $$ = tree_of(parser, NODE_RANGE, @$, $1, $3, NULL); }
    | expr "|" expr                     { $$ = tree_binary(parser, $1, OPERATOR_BIT_OR, $3); }
    | expr "^" expr                     { $$ = tree_binary(parser, $1, OPERATOR_BIT_XOR, $3); }
    | expr "&" expr                     { $$ = tree_binary(parser, $1, OPERATOR_BIT_AND, $3); }
    | expr "<<" expr                    { $$ = tree_binary(parser, $1, OPERATOR_SHIFT_LEFT, $3); }
    | expr ">>" expr                    { $$ = tree_binary(parser, $1, OPERATOR_SHIFT_RIGHT, $3); }
    | expr "+" expr                     { $$ = tree_binary(parser, $1, OPERATOR_ADD, $3); }
    | expr "-" expr                     { $$ = tree_binary(parser, $1, OPERATOR_SUBTRACT, $3); }
    | expr "*" expr                     { $$ = tree_binary(parser, $1, OPERATOR_MULTIPLY, $3); }
    | expr "/" expr                     { $$ = tree_binary(parser, $1, OPERATOR_DIVIDE, $3); }
    | expr "%" expr                     { $$ = tree_binary(parser, $1, OPERATOR_REMAINDER, $3); }
    | "-" expr %prec "~"                { $$ = tree_of(parser, NODE_NEGATE, @$, $2, NULL, NULL); }
    | "~" expr
        { $$ = tree_of(parser, NODE_COMPLEMENT, @$, $2, NULL, NULL); }
    | expr "**" expr                    { $$ = tree_binary(parser, $1, OPERATOR_POWER, $3); }
    | primary
    ;

comparison
    : "=="                              { $$ = OPERATOR_EQUAL; }
    | "!="                              { $$ = OPERATOR_NOT_EQUAL; }
    | "<"                               { $$ = OPERATOR_LESS; }
    | "<="                              { $$ = OPERATOR_LESS_EQUAL; }
    | ">"                               { $$ = OPERATOR_GREATER; }
    | ">="                              { $$ = OPERATOR_GREATER_EQUAL; }
    | "in"                              { $$ = OPERATOR_IN; }
    | "not" "in"                        { $$ = OPERATOR_NOT_IN; }
    ;

primary
    : NUMBER                            { $$ = literal_number(parser, @1); }
    | CHARACTER                         { $$ = literal_character(parser, @1); }
    | STRING                            { $$ = literal_text(parser, @1); }
    | "true"                            { $$ = tree_constant(parser, NODE_TRUTH, @1, 1); }
    | "false"                           { $$ = tree_constant(parser, NODE_TRUTH, @1, 0); }
    | "nothing"                         { $$ = tree_constant(parser, NODE_NOTHING, @1, 0); }
    | NAME                              { $$ = tree_name(parser, @1); }
    | NAME "(" arguments ")"            { $$ = tree_call(parser, @$, @1, $3); }
    | "(" expr ")"                      { $$ = $2; $$->span = @$; $$->is_parenthesised = true; }
    | "[" collection "]"                { $$ = $2; $$->span = @$; }
    | "{" collection "}"                { $$ = $2; $$->span = @$; $$->is_set = true; }
    | primary "[" expr "]"              { $$ = tree_index(parser, @$, $1, $3); }
    | primary "[" expr ".." "]"         { $$ = tree_slice(parser, @$, $1, $3, NULL); }
    | primary "[" ".." expr "]"         { $$ = tree_slice(parser, @$, $1, NULL, $4); }
    | primary "[" changes comma "]"     { $$ = tree_update(parser, @$, $1, $3); }
    ;

arguments
    : %empty                            { $$ = (Nodes){0}; }
    | items comma                       { $$ = $1; }
    | expr some_clauses
        { $$ = tree_append(parser, (Nodes){0},
                           tree_with_clauses(parser, NODE_COMPREHENSION, @$, $1, $2)); }
    ;

collection
    : %empty                            { $$ = tree_node(parser, NODE_LIST, @$, (Nodes){0}); }
    | items comma                       { $$ = tree_node(parser, NODE_LIST, @$, $1); }
    | expr some_clauses
        { $$ = tree_with_clauses(parser, NODE_COMPREHENSION, @$, $1, $2); }
    ;

items
    : expr                              { $$ = tree_append(parser, (Nodes){0}, $1); }
    | items "," expr                    { $$ = tree_append(parser, $1, $3); }
    ;

changes
    : expr ":=" expr
        { $$ = tree_append(parser, tree_append(parser, (Nodes){0}, $1), $3); }
    | changes "," expr ":=" expr
        { $$ = tree_append(parser, tree_append(parser, $1, $3), $5); }
    ;

%%

const char *token_spelling(TokenKind kind) {
    return yysymbol_name((yysymbol_kind_t)kind);
}

static int yyreport_syntax_error(const yypcontext_t *context, Parser *parser) {
    yysymbol_kind_t kinds[YYNTOKENS];
    bool expected[YYNTOKENS] = {false};
    int count = yypcontext_expected_tokens(context, kinds, YYNTOKENS);
    for (int i = 0; i < count; i++) {
        expected[kinds[i]] = true;
    }
    /* The parser's own list of tokens says more than these do. */
    (void)yypcontext_token;
    (void)yypcontext_location;
    syntax_error_report(parser, expected);
    return 0;
}
