/* Binds each name to what it stands for, and checks the number of arguments. A name that cannot
 * be bound is reported, and stays a NODE_NAME or a NODE_CALL. */
#ifndef GRUNDY_LANG_CHECK_RESOLVE_H
#define GRUNDY_LANG_CHECK_RESOLVE_H

#include "lang/check/module.h"
#include "lang/diagnostics/diagnose.h"

/* Also fills in the definition's callees, and `solves_by` if the body itself solves. */
void resolve_definition(Pool *pool, Reporter *reporter, Definition *definition);
void resolve_kind(Pool *pool, Reporter *reporter, const Module *module, KindNode *kind);
/* A query or a claim, whose own clauses may bind the module's params. */
void resolve_query(Pool *pool, Reporter *reporter, const Program *program, QueryNode *query,
                   const Givens *givens);

#endif
