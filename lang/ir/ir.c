/* The order of the passes, and each sort of statement as one tree for them to work on. */
#include "lang/ir/pass.h"

#define COPY(pool, item) pool_copy(pool, item, 1, sizeof *(item))

/* Points a tree at the program's own kinds and definitions. */
static void link_names(Pass *pass, Node *node) {
    if (node->type == NODE_GLOBAL) {
        node->definition = pass->program->definitions.items[node->definition->index];
    } else if (node->type == NODE_POSITION) {
        node->kind = pass->program->kinds.items[node->kind->index];
    }
    pass_descend(pass, node, link_names);
}

static Node *run_later_passes(Pass *pass, Node *tree) {
    find_types(pass, tree);
    tree->is_pinned = true;
    if (pass->program != NULL) {
        link_names(pass, tree);
        lift_constants(pass, tree);
    }
    hoist_invariants(pass, tree);
    return tree;
}

/* Accepts NULL. */
static Node *lower(Pass *pass, const Node *node) {
    return node != NULL ? run_later_passes(pass, inline_calls(pass->pool, node)) : NULL;
}

/* Values under clauses, as the children of one node. */
static Node *inline_under(Pool *pool, Clauses clauses, Node **values, size_t count) {
    return inline_calls(pool, &(Node){.type = NODE_WHERE,
                                      .clauses = clauses,
                                      .children = {.items = values, .count = count}});
}

static QueryNode *lower_query(Pass *pass, const QueryNode *original) {
    QueryNode *query = COPY(pass->pool, original);
    Node *tree = inline_under(pass->pool, query->clauses, &query->value, 1);
    query->value = tree->children.items[0];
    query->value->is_pinned = query->value->type == NODE_COMPARE; /* its sides are shown */
    query->clauses = run_later_passes(pass, tree)->clauses;
    return query;
}

/* A label is a function of the fields and of all that the clauses bind. */
static void lower_label(Pass *pass, MoveNode *move) {
    size_t field_count = pass->names.count;
    for (size_t i = 0; i < move->clauses.count; i++) {
        pass_bind(pass, &move->clauses.items[i].names, NULL, false);
    }
    LabelPart *parts = POOL_ARRAY(pass->pool, LabelPart, move->label.count);
    for (size_t i = 0; i < move->label.count; i++) {
        parts[i] = (LabelPart){move->label.items[i].text, lower(pass, move->label.items[i].value)};
    }
    move->label.items = parts;
    pass->names.count = field_count;
}

static MoveNode *lower_move(Pass *pass, const MoveNode *original) {
    MoveNode *move = COPY(pass->pool, original);
    Node *values[] = {move->result, move->score};
    Node *tree = inline_under(pass->pool, move->clauses, values, move->score != NULL ? 2 : 1);
    move->result = tree->children.items[0];
    move->score = move->score != NULL ? tree->children.items[1] : NULL;
    pin_result(move->result);
    move->clauses = run_later_passes(pass, tree)->clauses;
    lower_label(pass, move);
    return move;
}

static void lower_kind(Pass *pass, const KindNode *original, KindNode *kind) {
    pass->names.count = 0;
    pass_bind(pass, &kind->field_names, NULL, true);
    kind->guard = lower(pass, original->guard);
    kind->sg_formula = lower(pass, original->sg_formula);
    kind->losing_formula = lower(pass, original->losing_formula);
    kind->show = lower(pass, original->show);
    kind->moves.items = POOL_ARRAY(pass->pool, MoveNode *, original->moves.count);
    for (size_t i = 0; i < original->moves.count; i++) {
        kind->moves.items[i] = lower_move(pass, original->moves.items[i]);
    }
    kind->symmetries.items = POOL_ARRAY(pass->pool, QueryNode *, original->symmetries.count);
    for (size_t i = 0; i < original->symmetries.count; i++) {
        kind->symmetries.items[i] = lower_query(pass, original->symmetries.items[i]);
    }
}

/* Every kind and definition has its place before any tree is linked to them. */
static Program *copy_outline(Pool *pool, const Program *original) {
    Program *program = POOL_NEW(pool, Program);
    *program = (Program){.pool = pool, .convention = original->convention};
    for (size_t i = 0; i < original->definitions.count; i++) {
        Definition *definition = COPY(pool, original->definitions.items[i]);
        VEC_PUSH(pool, &program->definitions, definition);
    }
    for (size_t i = 0; i < original->kinds.count; i++) {
        KindNode *kind = COPY(pool, original->kinds.items[i]);
        VEC_PUSH(pool, &program->kinds, kind);
    }
    return program;
}

Program *ir_of_program(const Program *program) {
    Pass pass = {.pool = program->pool, .program = copy_outline(program->pool, program)};
    for (size_t i = 0; i < program->claims.count; i++) {
        QueryNode *claim = lower_query(&pass, program->claims.items[i]);
        VEC_PUSH(pass.pool, &pass.program->claims, claim);
    }
    for (size_t i = 0; i < program->definitions.count; i++) {
        Definition *definition = pass.program->definitions.items[i];
        pass.names.count = 0;
        pass_bind(&pass, &definition->parameters, NULL, false);
        definition->body = lower(&pass, definition->body);
    }
    for (size_t i = 0; i < program->kinds.count; i++) {
        lower_kind(&pass, program->kinds.items[i], pass.program->kinds.items[i]);
    }
    return pass.program;
}

QueryNode *ir_of_query(Pool *pool, const QueryNode *query) {
    return lower_query(&(Pass){.pool = pool}, query);
}

Node *ir_of_expression(Pool *pool, const Node *expression, const Locals *parameters) {
    Pass pass = {.pool = pool};
    pass_bind(&pass, parameters, NULL, false);
    return lower(&pass, expression);
}
