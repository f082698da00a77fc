/* Many rules on lists copy a list with a change to one stretch of it, as in
 * [if i < r then xs[i] else min(xs[i], c) for i in indices(xs)]. Each branch then starts with an
 * APPEND_RUN, which makes at one go all the turns that would take that branch. */
#ifndef GRUNDY_LANG_BACKEND_BYTECODE_RUNS_H
#define GRUNDY_LANG_BACKEND_BYTECODE_RUNS_H

#include "lang/backend/bytecode/clauses.h"

/* Writes the code that adds the item of a comprehension, whose clauses are open. Returns false,
 * having written nothing, unless it has such a form. */
bool emit_runs(Emitter *emitter, const Node *comprehension, OpenClauses *open);

#endif
