#include "lang/check/resolve.h"

#include "lang/check/given.h"
#include <string.h>

#include "runtime/text/spelling.h"
#include "runtime/text/text.h"

typedef struct {
    Pool *pool;
    Reporter *reporter;
    const Module *module;
    Definition *definition; /* whose body this is; may be NULL */
    Locals locals;          /* innermost last */
    /* The clauses that enclose the expression, for a name that is used before it is bound. */
    const Clauses *clauses;
    /* Only for a query. */
    const Program *program;
    const Givens *givens;
} Resolver;

static void resolve_node(Resolver *resolver, Node *node);

static Local *find_in(const Locals *locals, const char *name) {
    for (size_t i = locals->count; i > 0; i--) {
        if (strcmp(locals->items[i - 1]->name, name) == 0) {
            return locals->items[i - 1];
        }
    }
    return NULL;
}

static void push_locals(Resolver *resolver, const Locals *locals) {
    for (size_t i = 0; i < locals->count; i++) {
        VEC_PUSH(resolver->pool, &resolver->locals, locals->items[i]);
    }
}

static bool is_bound_later(const Resolver *resolver, const char *name) {
    for (size_t i = 0; resolver->clauses != NULL && i < resolver->clauses->count; i++) {
        if (find_in(&resolver->clauses->items[i].names, name) != NULL) {
            return true;
        }
    }
    return false;
}

static const char *cure_for_unknown(const Resolver *resolver, const Node *node) {
    static const char *const CONSTANTS[] = {"true", "false", "nothing"};
    bool is_call = node->type == NODE_CALL;
    if (!is_call && is_bound_later(resolver, node->name)) {
        return "clauses read left to right: bind it before it is used";
    }
    Spelling spelling = spelling_begin(node->name);
    for (size_t i = resolver->locals.count; i > 0 && !is_call; i--) {
        spelling_offer(&spelling, resolver->locals.items[i - 1]->name);
    }
    for (size_t i = 0; i < resolver->module->scope.symbols.count; i++) {
        const Symbol *symbol = &resolver->module->scope.symbols.items[i];
        spelling_offer(&spelling, symbol->kind != NULL ? symbol->kind->name : symbol->name);
    }
    if (spelling.best == NULL && spelling_foreign(node->name) != NULL) {
        return spelling_foreign(node->name);
    }
    for (size_t i = 0; is_call && builtin_at(i) != NULL; i++) {
        spelling_offer(&spelling, builtin_at(i)->name);
    }
    for (size_t i = 0; !is_call && i < COUNT_OF(CONSTANTS); i++) {
        spelling_offer(&spelling, CONSTANTS[i]);
    }
    return spelling_hint(resolver->pool, &spelling,
                         is_call ? "declare it with `position` or `def`, or bring it in with `use`"
                                 : "bind it with `for` or `where`, or declare it with `param`");
}

static void report_unknown(const Resolver *resolver, const Node *node) {
    const Module *module = resolver->module;
    if (!module->lacks_a_file && scope_find(&module->lost_names, node->name) == NULL) {
        diagnose_missing(resolver->reporter, node->name_span, cure_for_unknown(resolver, node),
                         node->name, "defined");
    }
}

/* Returns whether the node is a plain name, as a local, a param or a constant has to be. */
static bool check_not_called(const Resolver *resolver, const Node *node, bool is_local) {
    if (node->type != NODE_CALL) {
        return true;
    }
    const char *hint = "an item of a list is `xs[i]`, and a product is `a * (b)`";
    if (builtin_find(node->name) != NULL) {
        hint = "it hides the built-in of that name; rename it";
    } else if (is_local && scope_find(&resolver->module->scope, node->name) != NULL) {
        hint = "it hides the top-level name; rename one of them";
    } else if (node->children.count == 0) {
        hint = "leave out the parentheses";
    }
    diagnose_error(resolver->reporter, node->name_span, hint, "`%s` is a value, not a function",
                   node->name);
    return false;
}

static void report_count(const Resolver *resolver, const Node *node, const char *usage, int least,
                         int most) {
    Text wanted = text_new(resolver->pool);
    if (least == most) {
        text_printf(&wanted, "%d", least);
    } else if (most == ANY_NUMBER_OF_ARGUMENTS) {
        bool is_short = node->children.count < (size_t)least;
        most = is_short ? least : most;
        text_printf(&wanted, is_short ? "at least %d" : "at most %d", most);
    } else {
        text_printf(&wanted, most == least + 1 ? "%d or %d" : "%d to %d", least, most);
    }
    diagnose_error(resolver->reporter, node->span, pool_printf(resolver->pool, "write `%s`", usage),
                   "`%s` takes %s argument%s, but is given %zu", node->name, text_string(&wanted),
                   most == 1 ? "" : "s", node->children.count);
}

static bool check_count(const Resolver *resolver, const Node *node, const Locals *parameters) {
    if (node->children.count == parameters->count) {
        return true;
    }
    Text usage = text_new(resolver->pool);
    text_add(&usage, node->name);
    for (size_t i = 0; i < parameters->count; i++) {
        text_printf(&usage, "%s%s", i == 0 ? "(" : ", ", parameters->items[i]->name);
    }
    text_add(&usage, parameters->count > 0 ? ")" : "");
    int count = (int)parameters->count;
    report_count(resolver, node, text_string(&usage), count, count);
    return false;
}

static void bind_definition(Resolver *resolver, Node *node, Definition *definition) {
    if (definition->is_constant ? !check_not_called(resolver, node, false)
                                : !check_count(resolver, node, &definition->parameters)) {
        return;
    }
    if (definition->is_constant && definition == resolver->definition) {
        diagnose_error(resolver->reporter, node->name_span,
                       "a recurrence needs a parameter: `def f(n) = ... f(n - 1) ...`",
                       "`%s` is defined by itself", node->name);
    }
    node->type = NODE_GLOBAL;
    node->definition = definition;
    if (resolver->definition != NULL) {
        VEC_PUSH(resolver->pool, &resolver->definition->callees, definition);
    }
}

static void bind_builtin(Resolver *resolver, Node *node, const Builtin *builtin) {
    if (node->type == NODE_NAME) {
        diagnose_error(resolver->reporter, node->name_span,
                       pool_printf(resolver->pool, "write `%s`", builtin->usage),
                       "`%s` is a built-in function, not a value", node->name);
        return;
    }
    if (node->children.count < (size_t)builtin->least_arguments ||
        node->children.count > (size_t)builtin->most_arguments) {
        report_count(resolver, node, builtin->usage, builtin->least_arguments,
                     builtin->most_arguments);
        return;
    }
    node->type = NODE_BUILTIN;
    node->builtin = builtin;
    if (builtin->solves && resolver->definition != NULL) {
        resolver->definition->solves_by = builtin;
    }
}

static void bind_kind(const Resolver *resolver, Node *node, KindNode *kind) {
    if (kind->field_names.count != node->children.count) {
        const char *other = scope_namesake(resolver->pool, node->name, node->children.count);
        const Symbol *namesake = scope_find(&resolver->module->scope, other);
        kind = namesake != NULL ? namesake->kind : kind;
    }
    if (check_count(resolver, node, &kind->field_names)) {
        node->type = NODE_POSITION;
        node->kind = kind;
    }
}

static void bind_name(Resolver *resolver, Node *node) {
    context_spend(pool_context(resolver->pool), 10 + (int64_t)resolver->locals.count);
    Local *local = find_in(&resolver->locals, node->name);
    const Symbol *symbol = scope_find(&resolver->module->scope, node->name);
    if (local != NULL) {
        if (check_not_called(resolver, node, true)) {
            node->type = NODE_LOCAL;
            node->local = local;
        }
    } else if (symbol != NULL && symbol->kind != NULL) {
        bind_kind(resolver, node, symbol->kind);
    } else if (symbol != NULL) {
        bind_definition(resolver, node, symbol->definition);
    } else if (builtin_find(node->name) != NULL &&
               scope_find(&resolver->module->lost_names, node->name) == NULL) {
        bind_builtin(resolver, node, builtin_find(node->name));
    } else {
        report_unknown(resolver, node);
    }
}

static Definition *find_param(const Resolver *resolver, const char *name) {
    const Symbol *symbol = scope_find(&resolver->module->scope, name);
    bool is_param = symbol != NULL && symbol->definition != NULL && symbol->definition->is_param;
    return is_param ? symbol->definition : NULL;
}

static void report_not_param(const Resolver *resolver, const Local *local) {
    if (scope_find(&resolver->module->lost_names, local->name) != NULL) {
        return;
    }
    Spelling spelling = spelling_begin(local->name);
    for (size_t i = 0; i < resolver->module->definitions.count; i++) {
        if (resolver->module->definitions.items[i]->is_param) {
            spelling_offer(&spelling, resolver->module->definitions.items[i]->name);
        }
    }
    diagnose_missing(resolver->reporter, local->span,
                     spelling_hint(resolver->pool, &spelling,
                                   "leave out `param`, or declare the name as a param"),
                     local->name, "a param of this file");
}

static void bind_param(Resolver *resolver, Clause *clause, bool may_bind_params) {
    const Local *local = clause->names.items[0];
    if (!may_bind_params) {
        diagnose_error(resolver->reporter, local->span,
                       "leave out `param`, or move the binder out to the claim or the query",
                       "a param can be set only by the clauses of a claim or a query");
    } else if ((clause->param = find_param(resolver, local->name)) == NULL) {
        report_not_param(resolver, local);
    }
}

static void check_hides_no_param(const Resolver *resolver, const Clause *clause) {
    for (size_t i = 0; i < clause->names.count; i++) {
        const Local *local = clause->names.items[i];
        if (find_param(resolver, local->name) != NULL) {
            const char *hint = "choose another name";
            if (clause->bind == BIND_NAME) {
                hint = pool_printf(resolver->pool, "write `param %s` to set it, or %s", local->name,
                                   hint);
            }
            diagnose_error(resolver->reporter, local->span, hint,
                           "this hides the param `%s`, so the rules would not see it", local->name);
        }
    }
}

/* Leaves the names in scope; the caller takes them out again. */
static void resolve_clauses(Resolver *resolver, Clauses *clauses, bool may_bind_params) {
    const Clauses *outer = resolver->clauses;
    resolver->clauses = clauses;
    for (size_t i = 0; i < clauses->count; i++) {
        Clause *clause = &clauses->items[i];
        resolve_node(resolver, clause->value);
        if (clause->bind == BIND_PARAM) {
            bind_param(resolver, clause, may_bind_params);
        } else if (may_bind_params) {
            check_hides_no_param(resolver, clause);
        }
        if (clause->param == NULL) {
            push_locals(resolver, &clause->names);
        }
    }
    resolver->clauses = outer;
}

static void resolve_node(Resolver *resolver, Node *node) {
    if (node == NULL) {
        return;
    }
    if (node->type == NODE_NAME && node->name != NULL &&
        find_in(&resolver->locals, node->name) == NULL &&
        given_substitute(resolver->pool, resolver->reporter, resolver->program, resolver->givens,
                         node)) {
        return;
    }
    if ((node->type == NODE_NAME || node->type == NODE_CALL) && node->name != NULL) {
        bind_name(resolver, node);
    }
    size_t outer = resolver->locals.count;
    resolve_clauses(resolver, &node->clauses, false);
    for (size_t i = 0; i < node->children.count; i++) {
        resolve_node(resolver, node->children.items[i]);
    }
    resolver->locals.count = outer;
}

void resolve_definition(Pool *pool, Reporter *reporter, Definition *definition) {
    Resolver resolver = {
        .pool = pool, .reporter = reporter, .module = definition->scope, .definition = definition};
    push_locals(&resolver, &definition->parameters);
    resolve_node(&resolver, definition->body);
    pool_release(pool, resolver.locals.items);
}

static void resolve_move(Resolver *resolver, MoveNode *move) {
    resolve_clauses(resolver, &move->clauses, false);
    for (size_t i = 0; i < move->label.count; i++) {
        resolve_node(resolver, move->label.items[i].value);
    }
    resolve_node(resolver, move->result);
    resolve_node(resolver, move->score);
}

void resolve_kind(Pool *pool, Reporter *reporter, const Module *module, KindNode *kind) {
    Resolver resolver = {.pool = pool, .reporter = reporter, .module = module};
    push_locals(&resolver, &kind->field_names);
    resolve_node(&resolver, kind->guard);
    resolve_node(&resolver, kind->sg_formula);
    resolve_node(&resolver, kind->losing_formula);
    resolve_node(&resolver, kind->show);
    for (size_t i = 0; i < kind->moves.count; i++) {
        resolve_move(&resolver, kind->moves.items[i]);
        resolver.locals.count = kind->field_names.count;
    }
    for (size_t i = 0; i < kind->symmetries.count; i++) {
        resolve_clauses(&resolver, &kind->symmetries.items[i]->clauses, false);
        resolve_node(&resolver, kind->symmetries.items[i]->value);
        resolver.locals.count = kind->field_names.count;
    }
    pool_release(pool, resolver.locals.items);
}

void resolve_query(Pool *pool, Reporter *reporter, const Program *program, QueryNode *query,
                   const Givens *givens) {
    Resolver resolver = {pool, reporter, program->main, .program = program, .givens = givens};
    resolve_clauses(&resolver, &query->clauses, true);
    resolve_node(&resolver, query->value);
    pool_release(pool, resolver.locals.items);
}
