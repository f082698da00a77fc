/* A small def is written out where it is called. */
#ifndef GRUNDY_LANG_BACKEND_BYTECODE_INLINING_H
#define GRUNDY_LANG_BACKEND_BYTECODE_INLINING_H

#include "lang/backend/bytecode/emitter.h"

bool can_inline(const Emitter *emitter, const Node *body);

/* If the node calls a small def, binds its parameters and returns its body; else NULL. The caller
 * writes the body, then lowers inline_depth and retreats. */
const Node *emit_inline_begin(Emitter *emitter, const Node *call);

#endif
