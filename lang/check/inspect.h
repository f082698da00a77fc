/* The walk over resolved trees that applies every check: types, common errors, and that no rule
 * depends on solving. */
#ifndef GRUNDY_LANG_CHECK_INSPECT_H
#define GRUNDY_LANG_CHECK_INSPECT_H

#include "lang/diagnostics/diagnose.h"
#include "lang/syntax/ast.h"

void inspect_program(Pool *pool, Reporter *reporter, const Program *program);
void inspect_query(Pool *pool, Reporter *reporter, const QueryNode *query);

#endif
