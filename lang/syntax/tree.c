/* Builds expressions and clauses. Every node passes through set_depth, so the bound on depth that
 * ast.h promises holds from the moment a tree exists. */
#include <string.h>

#include "lang/syntax/syntax.h"

enum { MAX_NAMES = 100 }; /* of one def or one binder */
enum { LONG_CHAIN = MAX_TREE_DEPTH / 2 };

void tree_reject_depth(Parser *parser, Span span) {
    diagnose_error(parser->reporter, span,
                   "give its parts names with `def`, or put the terms in a list: `sum([a, b, c])`",
                   "this expression is more than %d levels deep", MAX_TREE_DEPTH);
    diagnose_stop(parser->reporter);
}

static void set_depth(Parser *parser, Node *node, int depth) {
    if (depth > MAX_TREE_DEPTH) {
        /* Only the end, because the whole may fill many screens. */
        tree_reject_depth(parser, token_span(parser, &parser->tokens.items[parser->next - 1]));
    }
    node->depth = depth;
}

static int deeper(int depth, const Node *node) {
    return node->depth > depth ? node->depth : depth;
}

Node *tree_node(Parser *parser, NodeType type, Span span, Nodes children) {
    Node *node = POOL_NEW(parser->pool, Node);
    *node = (Node){.type = type, .span = span, .children = children};
    int depth = 0;
    for (size_t i = 0; i < children.count; i++) {
        depth = deeper(depth, children.items[i]);
    }
    set_depth(parser, node, depth + 1);
    return node;
}

Nodes tree_append(Parser *parser, Nodes nodes, Node *node) {
    VEC_PUSH(parser->pool, &nodes, node);
    return nodes;
}

Node *tree_of(Parser *parser, NodeType type, Span span, Node *first, Node *second, Node *third) {
    Node *const given[] = {first, second, third};
    Nodes children = {0};
    for (size_t i = 0; i < COUNT_OF(given) && given[i] != NULL; i++) {
        children = tree_append(parser, children, given[i]);
    }
    return tree_node(parser, type, span, children);
}

Node *tree_constant(Parser *parser, NodeType type, Span span, int64_t value) {
    Node *node = tree_node(parser, type, span, (Nodes){0});
    node->integer = value;
    return node;
}

Node *tree_stand_in(Parser *parser, Span span) {
    return tree_node(parser, NODE_NAME, span, (Nodes){0});
}

Node *tree_name(Parser *parser, Span name) {
    Node *node = tree_node(parser, NODE_NAME, name, (Nodes){0});
    node->name = literal_name(parser, name);
    node->name_span = name;
    return node;
}

Node *tree_call(Parser *parser, Span span, Span name, Nodes arguments) {
    Node *node = tree_node(parser, NODE_CALL, span, arguments);
    node->name = literal_name(parser, name);
    node->name_span = name;
    return node;
}

static Node *join(Parser *parser, Node *left, Operator operation, Node *right) {
    Node *node =
        tree_of(parser, NODE_BINARY, span_join(left->span, right->span), left, right, NULL);
    node->operation = operation;
    return node;
}

static bool is_link(const Node *node, Operator operation) {
    return node->type == NODE_BINARY && node->operation == operation && !node->is_parenthesised;
}

/* Adds a term on the right, filling the shallower side first, so depth grows as a logarithm. */
static Node *join_balanced(Parser *parser, Node *chain, Operator operation, Node *term) {
    if (!is_link(chain, operation) ||
        chain->children.items[1]->depth >= chain->children.items[0]->depth) {
        return join(parser, chain, operation, term);
    }
    Node **right = &chain->children.items[1];
    *right = join_balanced(parser, *right, operation, term);
    chain->span.end = term->span.end;
    set_depth(parser, chain, deeper(chain->children.items[0]->depth, *right) + 1);
    return chain;
}

/* Only a long chain is regrouped: a checkpoint knows its rules by the shape of their trees. */
Node *tree_binary(Parser *parser, Node *left, Operator operation, Node *right) {
    bool is_associative = operation == OPERATOR_ADD || operation == OPERATOR_BIT_XOR ||
                          operation == OPERATOR_BIT_OR || operation == OPERATOR_BIT_AND;
    return is_associative && left->depth >= LONG_CHAIN
               ? join_balanced(parser, left, operation, right)
               : join(parser, left, operation, right);
}

/* Each link of a chain counts as a level, as it would if it were written with `and`. */
Node *tree_compare(Parser *parser, Node *left, Operator operation, Node *right) {
    Node *chain = left;
    if (left->type != NODE_COMPARE || left->is_parenthesised) {
        chain = tree_of(parser, NODE_COMPARE, left->span, left, right, NULL);
    } else {
        chain->children = tree_append(parser, chain->children, right);
        set_depth(parser, chain, deeper(chain->depth, right) + 1);
    }
    chain->span.end = right->span.end;
    VEC_PUSH(parser->pool, &chain->comparisons, operation);
    return chain;
}

Node *tree_slice(Parser *parser, Span span, Node *list, Node *first, Node *last) {
    first = first != NULL ? first : tree_constant(parser, NODE_INTEGER, span, 0);
    last = last != NULL ? last : tree_constant(parser, NODE_INTEGER, span, INT64_MAX);
    return tree_of(parser, NODE_SLICE, span, list, first, last);
}

Node *tree_index(Parser *parser, Span span, Node *list, Node *index) {
    if (index->type == NODE_RANGE && !index->is_parenthesised) {
        return tree_slice(parser, span, list, index->children.items[0], index->children.items[1]);
    }
    return tree_of(parser, NODE_INDEX, span, list, index, NULL);
}

Node *tree_update(Parser *parser, Span span, Node *list, Nodes changes) {
    Nodes children = tree_append(parser, (Nodes){0}, list);
    for (size_t i = 0; i < changes.count; i++) {
        children = tree_append(parser, children, changes.items[i]);
    }
    return tree_node(parser, NODE_UPDATE, span, children);
}

/* Each clause counts as a level, because what follows it runs inside it. */
Node *tree_with_clauses(Parser *parser, NodeType type, Span span, Node *body, Clauses clauses) {
    Node *node = tree_of(parser, type, span, body, NULL, NULL);
    int depth = body->depth;
    for (size_t i = 0; i < clauses.count; i++) {
        depth = deeper(depth, clauses.items[i].value);
    }
    node->clauses = clauses;
    set_depth(parser, node, depth + (int)clauses.count + 1);
    return node;
}

Locals tree_add_local(Parser *parser, Locals locals, Span name) {
    if (locals.count == MAX_NAMES) {
        diagnose_error(parser->reporter, name, "keep the values together in a list",
                       "there are more than %d names here", MAX_NAMES);
        diagnose_stop(parser->reporter);
    }
    Local *local = POOL_NEW(parser->pool, Local);
    *local = (Local){.name = literal_name(parser, name), .span = name};
    for (size_t i = 0; i < locals.count && strcmp(local->name, "_") != 0; i++) {
        if (strcmp(locals.items[i]->name, local->name) == 0) {
            diagnose_error(parser->reporter, name, "give each its own name", "`%s` is named twice",
                           local->name);
        }
    }
    VEC_PUSH(parser->pool, &locals, local);
    return locals;
}

Clause *tree_binder(Parser *parser, Span span, BindType bind, Locals names) {
    Clause *binder = POOL_NEW(parser->scratch, Clause);
    *binder = (Clause){.span = span, .bind = bind, .names = names};
    return binder;
}

Clauses tree_add_clause(Parser *parser, Clauses clauses, ClauseType type, const Clause *binder,
                        Node *value) {
    Clause clause = binder != NULL ? *binder : (Clause){.span = value->span};
    clause.type = type;
    clause.value = value;
    clause.span.end = value->span.end;
    if (clauses.count == MAX_CLAUSES) {
        diagnose_error(parser->reporter, clause.span, "move some of them into a def",
                       "there are more than %d clauses here", MAX_CLAUSES);
        diagnose_stop(parser->reporter);
    }
    VEC_PUSH(parser->pool, &clauses, clause);
    return clauses;
}

QueryNode *tree_query(Parser *parser, Span span, Node *value, Clauses clauses) {
    QueryNode *query = POOL_NEW(parser->pool, QueryNode);
    *query = (QueryNode){.span = span, .value = value, .clauses = clauses};
    return query;
}
