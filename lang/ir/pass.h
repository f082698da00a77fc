/* What the passes share: a walk that knows which names are in scope. */
#ifndef GRUNDY_LANG_IR_PASS_H
#define GRUNDY_LANG_IR_PASS_H

#include "lang/ir/ir.h"
#include "lang/syntax/walk.h"

typedef struct {
    const Local *local;
    Clause *clause; /* that binds it; NULL for an argument or a field */
    bool is_field;
} ScopedName;

typedef struct {
    Pool *pool;
    Program *program;      /* that takes the lifted constants; NULL to leave them in place */
    VEC(ScopedName) names; /* the innermost last */
} Pass;

typedef void (*PassStep)(Pass *pass, Node *node);

/* `locals` may be NULL. */
void pass_bind(Pass *pass, const Locals *locals, Clause *clause, bool are_fields);

/* The innermost binding of the name that a node reads; NULL if it reads none that is in scope. */
const ScopedName *pass_find(const Pass *pass, const Node *node);

/* Takes the step at each part of a node, in the order of evaluation. */
void pass_descend(Pass *pass, Node *node, PassStep step);

/* The first pass makes the copy that the others change. */
Node *inline_calls(Pool *pool, const Node *node);
void find_types(Pass *pass, Node *node);
void lift_constants(Pass *pass, Node *node);
void hoist_invariants(Pass *pass, Node *node);

/* Keeps the outline of a move's result from being lifted: its parts go straight to the options. */
void pin_result(Node *node);

#endif
