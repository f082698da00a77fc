/* From the IR to the transition table. Each function is given resolved trees. */
#ifndef GRUNDY_LANG_BACKEND_BYTECODE_EMIT_H
#define GRUNDY_LANG_BACKEND_BYTECODE_EMIT_H

#include "lang/syntax/ast.h"

/* Kinds and globals keep the indices that they have in the program. */
Table *emit_table(const Program *program);

const Query *emit_query(const Table *table, Pool *pool, const QueryNode *query);

/* A function that computes an expression from the values of the locals given. */
const Function *emit_function(Pool *pool, const Node *body, const Locals *parameters);

#endif
