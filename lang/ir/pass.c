#include "lang/ir/pass.h"

void pass_bind(Pass *pass, const Locals *locals, Clause *clause, bool are_fields) {
    for (size_t i = 0; locals != NULL && i < locals->count; i++) {
        VEC_PUSH(pass->pool, &pass->names, (ScopedName){locals->items[i], clause, are_fields});
    }
}

const ScopedName *pass_find(const Pass *pass, const Node *node) {
    for (size_t i = node->type == NODE_LOCAL ? pass->names.count : 0; i-- > 0;) {
        if (pass->names.items[i].local == node->local) {
            return &pass->names.items[i];
        }
    }
    return NULL;
}

void pass_descend(Pass *pass, Node *node, PassStep step) {
    size_t outer_names = pass->names.count;
    bool binds_at_once = ir_is_inlined_call(node);
    for (size_t i = 0; binds_at_once && i < node->clauses.count; i++) {
        step(pass, node->clauses.items[i].value);
    }
    for (size_t i = 0; i < node->clauses.count; i++) {
        Clause *clause = &node->clauses.items[i];
        if (!binds_at_once) {
            step(pass, clause->value);
        }
        pass_bind(pass, &clause->names, clause, false);
    }
    for (size_t i = 0; i < node->children.count; i++) {
        step(pass, node->children.items[i]);
    }
    if (node->guard != NULL) {
        pass_bind(pass, &node->kind->field_names, NULL, true);
        step(pass, node->guard);
    }
    pass->names.count = outer_names;
}
