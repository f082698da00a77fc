/* An expression that reads no name in scope becomes a constant of the program, which is computed
 * once, when first needed. */
#include "lang/ir/pass.h"

void pin_result(Node *node) {
    Node *summed = ir_summed_positions(node);
    bool has_parts = node->type == NODE_WHERE || node->type == NODE_IF || ir_is_sum_of_games(node);
    node->is_pinned = has_parts || summed != NULL || node->type == NODE_POSITION;
    for (size_t i = node->type == NODE_IF; has_parts && i < node->children.count; i++) {
        pin_result(node->children.items[i]);
    }
    if (summed != NULL) {
        pin_result(summed->children.items[0]);
    }
}

/* Lifting a list that is only run through would make it, where nothing need be made. */
static void pin_unmade_lists(Node *node) {
    for (size_t i = 0; i < node->clauses.count; i++) {
        Node *source = node->clauses.items[i].value;
        source->is_pinned |= node->clauses.items[i].type == CLAUSE_FOR &&
                             (source->type == NODE_RANGE || is_builtin(source, "indices") ||
                              is_builtin(source, "bits"));
    }
    for (size_t i = 0; i < node->children.count; i++) {
        Node *child = node->children.items[i];
        child->is_pinned |= node->type == NODE_LIST && child->type == NODE_RANGE;
        child->is_pinned |= node->type == NODE_BUILTIN && node->children.count == 1 &&
                            child->type == NODE_COMPREHENSION;
    }
}

static bool reads_a_name(void *pass, const Node *node) {
    return pass_find(pass, node) != NULL;
}

/* Where no name is in scope, the code runs once anyway. A message may quote one side of an `and`.
 */
static bool is_worth_lifting(Pass *pass, const Node *node) {
    return pass->names.count > 0 && !node->is_pinned && node->children.count > 0 &&
           node->type != NODE_AND && !ir_is_literal_list(node) &&
           !walk_any(node, reads_a_name, pass);
}

static void lift(Pass *pass, Node *node) {
    Program *program = pass->program;
    Definition *constant = POOL_NEW(pass->pool, Definition);
    *constant = (Definition){.span = node->span,
                             .index = (int)program->definitions.count,
                             .is_constant = true,
                             .body = pool_copy(pass->pool, node, 1, sizeof *node)};
    VEC_PUSH(pass->pool, &program->definitions, constant);
    node->type = NODE_GLOBAL;
    node->definition = constant;
    node->children = (Nodes){0};
    node->clauses = (Clauses){0};
    node->guard = NULL;
    Pass inner = {.pool = pass->pool, .program = program};
    lift_constants(&inner, constant->body);
    hoist_invariants(&inner, constant->body);
    pool_release(inner.pool, inner.names.items);
}

void lift_constants(Pass *pass, Node *node) {
    if (is_worth_lifting(pass, node)) {
        lift(pass, node);
    } else {
        pin_unmade_lists(node);
        pass_descend(pass, node, lift_constants);
    }
}
