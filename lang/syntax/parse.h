/* Text to a tree whose names are not yet resolved. Errors go to the reporter. */
#ifndef GRUNDY_LANG_SYNTAX_PARSE_H
#define GRUNDY_LANG_SYNTAX_PARSE_H

#include "lang/check/module.h"
#include "lang/diagnostics/diagnose.h"

/* A statement with a syntax error is left out, and the module says what may be missing. */
Module *parse_file(Pool *pool, Reporter *reporter, const Source *source);

/* The same, for a file whose statements lie in other sources. */
Module *parse_pieces(Pool *pool, Reporter *reporter, const Source *source, const Pieces *pieces);

/* Whether the syntax is right as far as it goes, but stops in the middle. */
bool parse_ends_early(Pool *pool, Reporter *reporter, const Source *source, bool is_file);

/* These return NULL after a syntax error. */
QueryNode *parse_query(Pool *pool, Reporter *reporter, const Source *source);
Node *parse_label_part(Pool *pool, Reporter *reporter, Span range);

/* Adds the moves that the source holds to a kind. */
void parse_moves(Pool *pool, Reporter *reporter, const Source *source, KindNode *kind);

#endif
