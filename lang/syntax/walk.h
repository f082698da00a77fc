/* Questions about everything below a node of the resolved tree. */
#ifndef GRUNDY_LANG_SYNTAX_WALK_H
#define GRUNDY_LANG_SYNTAX_WALK_H

#include "lang/syntax/ast.h"

/* Whether `test` holds for the node or for any node within it, those in clauses included. */
bool walk_any(const Node *node, bool (*test)(void *data, const Node *node), void *data);

bool walk_mentions(const Node *node, const Local *local);

bool is_builtin(const Node *node, const char *name);

#endif
