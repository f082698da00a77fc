/* Values that a client gives a query by name. Each stands in the tree as if it had been written. */
#ifndef GRUNDY_LANG_CHECK_GIVEN_H
#define GRUNDY_LANG_CHECK_GIVEN_H

#include "lang/diagnostics/diagnose.h"
#include "lang/syntax/ast.h"

/* Rewrites a NODE_NAME as the resolved tree of the value of that name. False if there is none. */
bool given_substitute(Pool *pool, Reporter *reporter, const Program *program, const Givens *givens,
                      Node *node);

#endif
