/* What can be told of a text without understanding it: where its statements lie, and whether more
 * must follow. A mistake in the text is never reported from here; loading it does that. */
#ifndef GRUNDY_LANG_SYNTAX_OUTLINE_H
#define GRUNDY_LANG_SYNTAX_OUTLINE_H

#include "runtime/base/pool.h"

typedef enum {
    ROLE_DEFINITION, /* def and param */
    ROLE_POSITION,
    ROLE_RULE,    /* move, code and symmetry */
    ROLE_FORMULA, /* and show: a position has one of each name */
    ROLE_USE,
    ROLE_OTHER, /* claim, misere and loopy */
} Role;

typedef struct {
    Role role;
    Span span;
    Span name; /* what it declares or uses; all of it, if it has no name */
} OutlineItem;

typedef VEC(OutlineItem) Outline;

Outline outline_read(Pool *pool, const Source *source);

typedef enum {
    OPENS_NOTHING, /* blank, or a comment */
    OPENS_STATEMENT,
    OPENS_CLAUSE, /* can only go on from the line before */
    OPENS_OTHER,
} Opening;

Opening outline_opening(Pool *pool, const Source *line);

typedef enum { SYNTAX_WHOLE, SYNTAX_UNFINISHED, SYNTAX_BROKEN } Syntax;

/* Judges a text as statements if it opens with one, and otherwise as a query. */
Syntax outline_syntax(Pool *pool, const Source *source);

/* The reserved words; NULL past the last. */
const char *outline_keyword_at(size_t index);

#endif
