/* A light inference of types that is never wrong: if a node with a known static_type gives a value
 * at all, the value has that type. It reports only what would fail whenever it was evaluated, and
 * leaves the rest to the machine. */
#ifndef GRUNDY_LANG_CHECK_TYPES_H
#define GRUNDY_LANG_CHECK_TYPES_H

#include "lang/diagnostics/diagnose.h"
#include "lang/syntax/ast.h"

/* Checks one node, and sets its static_type; its children and clauses must be done already. */
void types_infer(Reporter *reporter, Node *node);

/* Checks one clause whose value is done, and gives its names their types. */
void types_bind(Reporter *reporter, const Clause *clause);

/* Reports the node if it cannot be of that type. `role` says what it is: "a condition". */
void types_require(Reporter *reporter, const Node *node, StaticType wanted, const char *role);

#endif
