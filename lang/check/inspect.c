#include "lang/check/inspect.h"

#include "lang/check/reach.h"
#include "lang/check/types.h"
#include "lang/diagnostics/common_errors.h"

typedef struct {
    Pool *pool;
    Reporter *reporter;
    const char *rule; /* what is being walked, if it may not solve: "a move" */
} Inspector;

static void inspect_node(const Inspector *inspector, Node *node, const Node *parent);

static void refuse_solving(const Inspector *inspector, const Node *node) {
    static const char CURE[] = "solving depends on it; ask in a claim or a query instead";
    if (node->type == NODE_BUILTIN && node->builtin->solves) {
        diagnose_error(inspector->reporter, node->name_span, CURE, "%s cannot use `%s`",
                       inspector->rule, node->name);
    } else if (node->type == NODE_GLOBAL && node->definition->solves &&
               !node->definition->is_param) {
        diagnose_error(inspector->reporter, node->name_span, CURE,
                       "%s cannot use `%s`, which needs `%s`", inspector->rule, node->name,
                       node->definition->solves_by->name);
    }
}

static void inspect_clauses(const Inspector *inspector, const Clauses *clauses) {
    for (size_t i = 0; i < clauses->count; i++) {
        inspect_node(inspector, clauses->items[i].value, NULL);
        types_bind(inspector->reporter, &clauses->items[i]);
    }
    common_errors_check_clauses(inspector->pool, clauses);
}

static void inspect_node(const Inspector *inspector, Node *node, const Node *parent) {
    context_spend(pool_context(inspector->pool), 2);
    inspect_clauses(inspector, &node->clauses);
    for (size_t i = 0; i < node->children.count; i++) {
        inspect_node(inspector, node->children.items[i], node);
    }
    types_infer(inspector->reporter, node);
    common_errors_check_node(inspector->reporter, node, parent);
    if (inspector->rule != NULL) {
        refuse_solving(inspector, node);
    }
}

/* Accepts NULL. */
static void inspect_as(const Inspector *inspector, Node *node, StaticType type, const char *role) {
    if (node != NULL) {
        inspect_node(inspector, node, NULL);
        types_require(inspector->reporter, node, type, role);
    }
}

static void inspect_move(const Inspector *inspector, const MoveNode *move) {
    inspect_clauses(inspector, &move->clauses);
    for (size_t i = 0; i < move->label.count; i++) {
        inspect_as(inspector, move->label.items[i].value, TYPE_UNKNOWN, NULL);
    }
    inspect_as(inspector, move->result, TYPE_GAME, "the result of a move");
    inspect_as(inspector, move->score, TYPE_INTEGER, "a score");
}

static void inspect_kind(Inspector *inspector, const KindNode *kind) {
    inspector->rule = "a position's `if`";
    inspect_as(inspector, kind->guard, TYPE_TRUTH, "a condition");
    inspector->rule = "a move";
    for (size_t i = 0; i < kind->moves.count; i++) {
        inspect_move(inspector, kind->moves.items[i]);
    }
    inspector->rule = "a symmetry";
    for (size_t i = 0; i < kind->symmetries.count; i++) {
        inspect_clauses(inspector, &kind->symmetries.items[i]->clauses);
        inspect_as(inspector, kind->symmetries.items[i]->value, TYPE_GAME, "a symmetry");
    }
    inspector->rule = "a formula";
    inspect_as(inspector, kind->sg_formula, TYPE_INTEGER, "a formula for `sg`");
    inspect_as(inspector, kind->losing_formula, TYPE_TRUTH, "a formula for `losing`");
    inspector->rule = "`show`";
    inspect_as(inspector, kind->show, TYPE_UNKNOWN, NULL);
}

void inspect_query(Pool *pool, Reporter *reporter, const QueryNode *query) {
    const Inspector inspector = {pool, reporter, NULL};
    inspect_clauses(&inspector, &query->clauses);
    inspect_node(&inspector, query->value, NULL);
}

void inspect_program(Pool *pool, Reporter *reporter, const Program *program) {
    Inspector inspector = {pool, reporter, NULL};
    Definition **order = reach_analyse(pool, program);
    for (size_t i = 0; i < program->definitions.count; i++) {
        inspector.rule = order[i]->is_param ? "a param" : NULL;
        inspect_node(&inspector, order[i]->body, NULL);
    }
    pool_release(pool, order);
    for (size_t i = 0; i < program->kinds.count; i++) {
        inspect_kind(&inspector, program->kinds.items[i]);
    }
    for (size_t i = 0; i < program->claims.count; i++) {
        inspect_query(pool, reporter, program->claims.items[i]);
        types_require(reporter, program->claims.items[i]->value, TYPE_TRUTH, "a claim");
    }
}
