/* Things that people often write and seldom mean. Those that show only when the program runs get a
 * hint on their node, for the machine to give if it fails there. */
#ifndef GRUNDY_LANG_DIAGNOSTICS_COMMON_ERRORS_H
#define GRUNDY_LANG_DIAGNOSTICS_COMMON_ERRORS_H

#include "lang/diagnostics/diagnose.h"
#include "lang/syntax/ast.h"

/* Looks at one node whose types are known. `parent` may be NULL. */
void common_errors_check_node(Reporter *reporter, Node *node, const Node *parent);

/* Looks at the order of a construct's clauses. */
void common_errors_check_clauses(Pool *pool, const Clauses *clauses);

#endif
