/* Code for expressions. */
#ifndef GRUNDY_LANG_BACKEND_BYTECODE_EXPRESSIONS_H
#define GRUNDY_LANG_BACKEND_BYTECODE_EXPRESSIONS_H

#include "lang/backend/bytecode/emitter.h"
#include "lang/syntax/walk.h"

/* Computes into `to`, which the expression does not read. */
void emit_into(Emitter *emitter, const Node *node, int to);

/* Returns a register that holds the value: a name's own, a constant's, or a fresh one. */
int emit_value(Emitter *emitter, const Node *node);

/* Computes an inlined call's arguments, and binds its parameters. The caller retreats. */
void emit_arguments(Emitter *emitter, const Node *call);

/* Computes a position's fields into fresh registers, returning the first, and tests its guard. */
int emit_fields(Emitter *emitter, const Node *position);

#endif
