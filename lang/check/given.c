#include "lang/check/given.h"

#include <string.h>

#include "lang/syntax/parse.h"
#include "runtime/position/print.h"
#include "runtime/position/store.h"

typedef struct {
    Pool *pool;
    Reporter *reporter;
    const Program *program;
    Store *store;
    Span span;
} Writer;

static Node *node_of(const Writer *writer, Value value);

static Node *new_node(const Writer *writer, NodeType type) {
    Node *node = POOL_NEW(writer->pool, Node);
    *node = (Node){type, writer->span, .depth = 1, .is_parenthesised = true};
    return node;
}

static void add_child(const Writer *writer, Node *node, Node *child) {
    VEC_PUSH(writer->pool, &node->children, child);
    node->depth = child->depth >= node->depth ? child->depth + 1 : node->depth;
}

static Node *position_node(const Writer *writer, Position position) {
    const Kind *kind = store_kind(writer->store, position);
    Node *node = new_node(writer, NODE_POSITION);
    node->kind = writer->program->kinds.items[kind->index];
    node->name = kind->name;
    Arena arena = arena_new(writer->pool);
    Value fields[MAX_FIELDS];
    store_fields(writer->store, position, &arena, fields);
    for (size_t i = 0; i < kind->field_count; i++) {
        add_child(writer, node, node_of(writer, fields[i]));
    }
    return node;
}

static Node *sum_node(const Writer *writer, const Sum *sum) {
    if (sum->count == 0) {
        return new_node(writer, NODE_NOTHING);
    }
    Node *parts = new_node(writer, NODE_LIST);
    for (int64_t i = 0; i < sum->count; i++) {
        add_child(writer, parts, position_node(writer, sum->parts[i]));
    }
    Node *node = new_node(writer, NODE_BUILTIN);
    node->builtin = builtin_find(node->name = "sum");
    add_child(writer, node, parts);
    return node;
}

static Node *list_node(const Writer *writer, const List *list) {
    bool is_range = list->items == NULL && list->length > 1;
    Node *node = new_node(writer, is_range ? NODE_RANGE : NODE_LIST);
    node->is_text = list->is_text;
    for (int64_t i = 0; i < list->length; i += is_range && i == 0 ? list->length - 1 : 1) {
        add_child(writer, node, node_of(writer, list_item(list, i)));
    }
    return node;
}

static void bind_to_builtins(const Writer *writer, Node *node) {
    node->span = node->name_span = writer->span;
    if (node->type == NODE_CALL) {
        node->type = NODE_BUILTIN;
        node->builtin = builtin_find(node->name);
    }
    for (size_t i = 0; i < node->children.count; i++) {
        bind_to_builtins(writer, node->children.items[i]);
    }
}

/* A figure prints as calls of built-ins, which here no name of the user's can hide. */
static Node *figure_node(const Writer *writer, Value figure) {
    const char *text = value_string(writer->pool, writer->store, figure, PRINT_WHOLE);
    const Source *source = source_of_string(writer->pool, "<value>", text);
    QueryNode *query = parse_query(writer->pool, writer->reporter, source);
    if (query == NULL) {
        diagnose_stop(writer->reporter);
    }
    bind_to_builtins(writer, query->value);
    return query->value;
}

static Node *node_of(const Writer *writer, Value value) {
    switch (value.type) {
    case VALUE_BOARD:
    case VALUE_GRAPH:
        return figure_node(writer, value);
    case VALUE_POSITION:
        return position_node(writer, value.position);
    case VALUE_SUM:
        return sum_node(writer, value.sum);
    case VALUE_LIST:
        return list_node(writer, value.list);
    default: {
        Node *node = new_node(writer, value.type == VALUE_TRUTH ? NODE_TRUTH : NODE_INTEGER);
        node->integer = value.integer;
        return node;
    }
    }
}

bool given_substitute(Pool *pool, Reporter *reporter, const Program *program, const Givens *givens,
                      Node *node) {
    for (size_t i = givens != NULL ? givens->values.count : 0; i-- > 0;) {
        if (strcmp(givens->values.items[i].name, node->name) == 0) {
            *node = *node_of(&(Writer){pool, reporter, program, givens->store, node->span},
                             givens->values.items[i].value);
            return true;
        }
    }
    return false;
}
