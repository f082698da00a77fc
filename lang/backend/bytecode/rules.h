/* The rows of the table: code for a `move`. */
#ifndef GRUNDY_LANG_BACKEND_BYTECODE_RULES_H
#define GRUNDY_LANG_BACKEND_BYTECODE_RULES_H

#include "lang/backend/bytecode/emitter.h"

/* `before` is the rule before it, or NULL. */
Rule emit_rule(Pool *pool, Table *table, const KindNode *kind, const MoveNode *move,
               const Rule *before);

/* An emitter for code whose arguments are the kind's fields. */
Emitter emitter_for_kind(Pool *pool, Table *table, const KindNode *kind, Span span);

/* Ends a function that yields rather than returns. */
Function *emitter_finish_yielding(Emitter *emitter);

#endif
