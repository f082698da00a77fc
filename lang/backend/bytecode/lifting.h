/* An expression that reads no local is computed once, when first needed. */
#ifndef GRUNDY_LANG_BACKEND_BYTECODE_LIFTING_H
#define GRUNDY_LANG_BACKEND_BYTECODE_LIFTING_H

#include "lang/backend/bytecode/emitter.h"

bool is_worth_lifting(Emitter *emitter, const Node *node);

/* Makes the node a constant of the table, and loads that. */
void emit_lifted(Emitter *emitter, const Node *node, int to);

#endif
