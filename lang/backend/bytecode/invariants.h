/* A number that reads only names from outside a loop is computed once in that loop. */
#ifndef GRUNDY_LANG_BACKEND_BYTECODE_INVARIANTS_H
#define GRUNDY_LANG_BACKEND_BYTECODE_INVARIANTS_H

#include "lang/backend/bytecode/emitter.h"

/* The outermost loop with a register to spare in which the node does not change, or NULL. */
LoopCache *invariant_cache(const Emitter *emitter, const Node *node);

/* Returns the register of the cache that holds the value. */
int emit_invariant(Emitter *emitter, const Node *node, LoopCache *cache);

#endif
