/* The intermediate form, which the back ends read: a copy of the resolved trees, after these
 * passes.
 *
 *   inlining.c  writes out small defs and guards where they are used
 *   typing.c    finds what each value is sure to be
 *   lifting.c   makes a constant of each expression that reads no name
 *   hoisting.c  marks the numbers that stay the same through a loop
 *
 * No pass changes what fails, or in what order. The resolved trees are left as they are. */
#ifndef GRUNDY_LANG_IR_IR_H
#define GRUNDY_LANG_IR_IR_H

#include "lang/syntax/ast.h"

/* Kinds and definitions keep their indices; the lifted constants follow, and have no names. */
Program *ir_of_program(const Program *program);

/* The two below lift nothing, since the program is complete by then. */
QueryNode *ir_of_query(Pool *pool, const QueryNode *query);
Node *ir_of_expression(Pool *pool, const Node *expression, const Locals *parameters);

/* Forms that a back end writes in a way of its own, and that the passes therefore keep. */

bool ir_is_inlined_call(const Node *node);
/* A list that is all written numbers. */
bool ir_is_literal_list(const Node *node);
bool ir_is_sum_of_games(const Node *node);
/* The comprehension of sum(position for ...), or NULL. */
Node *ir_summed_positions(const Node *node);

static inline bool ir_is_number(const Node *node) {
    return node->sure.type == TYPE_INTEGER;
}

/* Whether a move, with what is inlined in it, takes numbers apart as masks. */
bool ir_uses_masks(const KindNode *kind);
/* Whether a move lists the bits of the first field. */
bool ir_starts_with_mask(const KindNode *kind);

#endif
