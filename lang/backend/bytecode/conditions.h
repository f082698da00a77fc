/* Code for truths, which are jumps until a value is wanted. */
#ifndef GRUNDY_LANG_BACKEND_BYTECODE_CONDITIONS_H
#define GRUNDY_LANG_BACKEND_BYTECODE_CONDITIONS_H

#include "lang/backend/bytecode/emitter.h"

/* Jumps to `target` if the condition's truth is `when`. */
void emit_branch(Emitter *emitter, const Node *node, bool when, Label *target);

/* The same for a comparison, leaving the pair last compared in `sides` and the register after. */
void emit_comparison_keeping(Emitter *emitter, const Node *node, int sides, Label *if_false);

/* Sets `to` to true, or to false for control that comes by the label. */
void emit_truth(Emitter *emitter, int to, Label *if_false);

/* The truth of a comparison, `and`, `or` or `not`, as a value. */
void emit_condition(Emitter *emitter, const Node *node, int to);

#endif
