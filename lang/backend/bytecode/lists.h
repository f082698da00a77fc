/* Code that builds lists, or reduces them without building them. */
#ifndef GRUNDY_LANG_BACKEND_BYTECODE_LISTS_H
#define GRUNDY_LANG_BACKEND_BYTECODE_LISTS_H

#include "lang/backend/bytecode/emitter.h"

/* NODE_LIST or NODE_COMPREHENSION. */
void emit_list(Emitter *emitter, const Node *node, int to);

/* Writes sum(x for ...) and its kin as a loop. Returns false if the call is not one of them. */
bool emit_reduction(Emitter *emitter, const Node *call, int to);

#endif
