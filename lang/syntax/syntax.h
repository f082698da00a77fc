/* The parser's state, and the functions that the actions of parser.y call to build the tree. They
 * report a mistake and carry on with a stand-in, so an action never has to check. */
#ifndef GRUNDY_LANG_SYNTAX_SYNTAX_H
#define GRUNDY_LANG_SYNTAX_SYNTAX_H

#include "lang/syntax/parse.h"
#include "lang/syntax/tokens.h"

struct Parser {
    Pool *pool;    /* for the tree */
    Pool *scratch; /* freed when the parse ends */
    Reporter *reporter;
    const Source *source;
    TokenKind goal; /* the first token, which chooses what is parsed */
    Tokens tokens;
    size_t next;        /* the token to be read */
    bool has_started;   /* the goal has been read */
    bool ends_early;    /* the only syntax error is that the text stops */
    uint32_t statement; /* the offset up to which statements are complete */

    Module *module;
    KindNode *kind;    /* the `position` above */
    bool kind_is_lost; /* to a syntax error, so that its statements can only be dropped */
    QueryNode *query;
    Node *label_part;
};

static inline Span span_join(Span first, Span last) {
    return (Span){first.source, first.start, last.end};
}

static inline Span token_span(const Parser *parser, const Token *token) {
    return (Span){parser->source, token->start, token->end};
}

/* parse.c */
int grammar_lex(GRAMMAR_STYPE *value, Span *span, Parser *parser);
/* Returns a copy of one of bison's stacks with room for `capacity` items. */
void *parser_grow_stack(Parser *parser, const void *stack, size_t used_bytes, size_t capacity,
                        size_t item_size);
/* The first token of the statement that is being read. */
const Token *parser_statement_start(const Parser *parser);
/* Skips from a syntax error to the next statement. */
void parser_recover(Parser *parser);

/* syntax_errors.c: explains why the latest token does not fit. `expected` is indexed by TokenKind.
 */
void syntax_error_report(Parser *parser, const bool *expected);

/* literals.c: each takes the span of a token. */
const char *literal_name(Parser *parser, Span span);
const char *literal_string(Parser *parser, Span span);
Node *literal_number(Parser *parser, Span span);
Node *literal_character(Parser *parser, Span span);
Node *literal_text(Parser *parser, Span span);
void literal_label(Parser *parser, Span span, MoveNode *move);
/* The value of a hexadecimal digit. */
enum { NOT_A_DIGIT = 16 };
int literal_digit(char character);

/* tree.c */
_Noreturn void tree_reject_depth(Parser *parser, Span span);
Node *tree_node(Parser *parser, NodeType type, Span span, Nodes children);
Node *tree_constant(Parser *parser, NodeType type, Span span, int64_t value);
/* A node of up to three children; those that it lacks are NULL. */
Node *tree_of(Parser *parser, NodeType type, Span span, Node *first, Node *second, Node *third);
Node *tree_name(Parser *parser, Span name);
/* Takes the place of a value that has been reported: a NODE_NAME without a name. */
Node *tree_stand_in(Parser *parser, Span span);
Node *tree_call(Parser *parser, Span span, Span name, Nodes arguments);
Node *tree_binary(Parser *parser, Node *left, Operator operation, Node *right);
Node *tree_compare(Parser *parser, Node *left, Operator operation, Node *right);
Node *tree_index(Parser *parser, Span span, Node *list, Node *index);
Node *tree_slice(Parser *parser, Span span, Node *list, Node *first, Node *last);
Node *tree_update(Parser *parser, Span span, Node *list, Nodes changes);
Node *tree_with_clauses(Parser *parser, NodeType type, Span span, Node *body, Clauses clauses);
Nodes tree_append(Parser *parser, Nodes nodes, Node *node);
Locals tree_add_local(Parser *parser, Locals locals, Span name);
Clause *tree_binder(Parser *parser, Span span, BindType bind, Locals names);
/* `binder` is NULL for a test. */
Clauses tree_add_clause(Parser *parser, Clauses clauses, ClauseType type, const Clause *binder,
                        Node *value);
QueryNode *tree_query(Parser *parser, Span span, Node *value, Clauses clauses);

/* statements.c: an optional part that is absent has NO_SPAN, or is NULL. */
void statement_param(Parser *parser, Span name, Node *value);
void statement_def(Parser *parser, Span name, Locals parameters, Node *body, Clauses clauses);
UseSettings statement_add_setting(Parser *parser, UseSettings settings, Span name, Node *value);
void statement_use(Parser *parser, Span target, UseSettings settings);
KindNode *statement_add_field(Parser *parser, KindNode *kind, Span name, Span first, Span second);
void statement_position(Parser *parser, Span name, KindNode *kind, Node *guard);
void statement_move(Parser *parser, Span span, Span label, Node *result, Node *score,
                    Clauses clauses);
void statement_code(Parser *parser, Span keyword, Span code);
void statement_symmetry(Parser *parser, Span keyword, QueryNode *symmetry);
void statement_formula(Parser *parser, Span keyword, Span name, Node *body, Clauses clauses);
void statement_show(Parser *parser, Span span, Span keyword, Node *body, Clauses clauses);
void statement_claim(Parser *parser, Span title, QueryNode *claim);

#endif
