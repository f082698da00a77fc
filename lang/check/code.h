/* Take-and-break codes. A code is written out as the moves that a user would have typed, so later
 * phases need not know that codes exist. */
#ifndef GRUNDY_LANG_CHECK_CODE_H
#define GRUNDY_LANG_CHECK_CODE_H

#include "lang/diagnostics/diagnose.h"
#include "lang/syntax/ast.h"

/* Adds the moves of the code to the kind. `string` includes the quotes. */
void code_expand(Pool *pool, Reporter *reporter, KindNode *kind, Span string);

#endif
