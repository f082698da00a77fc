#include "lang/fingerprint.h"

#include "runtime/position/print.h"
#include "runtime/vm/machine.h"

typedef VEC(const void *) Numbering;

/* Things are numbered in the order met, and written out once each. */
typedef struct {
    Text text;
    Machine *machine;
    Numbering kinds, definitions, locals;
} Writer;

static size_t number_of(Writer *writer, Numbering *numbering, const void *thing) {
    context_spend(writer->machine->context, 1 + (int64_t)numbering->count / 8);
    for (size_t i = 0; i < numbering->count; i++) {
        if (numbering->items[i] == thing) {
            return i;
        }
    }
    VEC_PUSH(writer->text.pool, numbering, thing);
    return numbering->count - 1;
}

static void write_locals(Writer *writer, const Locals *locals) {
    for (size_t i = 0; i < locals->count; i++) {
        text_printf(&writer->text, " $%zu", number_of(writer, &writer->locals, locals->items[i]));
    }
}

static void write_node(Writer *writer, const Node *node);

static void write_clauses(Writer *writer, const Clauses *clauses) {
    static const char *const words[] = {
        [CLAUSE_FOR] = " for", [CLAUSE_IF] = " if", [CLAUSE_WHERE] = " where"};
    for (size_t i = 0; i < clauses->count; i++) {
        const Clause *clause = &clauses->items[i];
        text_add(&writer->text, words[clause->type]);
        text_add(&writer->text, clause->bind == BIND_UNPACK ? " unpack" : "");
        write_locals(writer, &clause->names);
        write_node(writer, clause->value);
    }
}

static const char *operator_word(Operator operation) {
    static const char *const words[] = {
        [OPERATOR_ADD] = "+",         [OPERATOR_SUBTRACT] = "-",       [OPERATOR_MULTIPLY] = "*",
        [OPERATOR_DIVIDE] = "/",      [OPERATOR_REMAINDER] = "%",      [OPERATOR_POWER] = "**",
        [OPERATOR_BIT_AND] = "&",     [OPERATOR_BIT_OR] = "|",         [OPERATOR_BIT_XOR] = "^",
        [OPERATOR_SHIFT_LEFT] = "<<", [OPERATOR_SHIFT_RIGHT] = ">>",   [OPERATOR_EQUAL] = "==",
        [OPERATOR_NOT_EQUAL] = "!=",  [OPERATOR_LESS] = "<",           [OPERATOR_LESS_EQUAL] = "<=",
        [OPERATOR_GREATER] = ">",     [OPERATOR_GREATER_EQUAL] = ">=", [OPERATOR_IN] = "in",
        [OPERATOR_NOT_IN] = "not-in"};
    return words[operation];
}

static void write_head(Writer *writer, const Node *node) {
    static const char *const words[] = {
        [NODE_INTEGER] = "integer", [NODE_TRUTH] = "truth",     [NODE_NOTHING] = "nothing",
        [NODE_LOCAL] = "local",     [NODE_GLOBAL] = "global",   [NODE_POSITION] = "position",
        [NODE_BUILTIN] = "builtin", [NODE_NEGATE] = "negate",   [NODE_COMPLEMENT] = "complement",
        [NODE_NOT] = "not",         [NODE_AND] = "and",         [NODE_OR] = "or",
        [NODE_BINARY] = "binary",   [NODE_COMPARE] = "compare", [NODE_IF] = "if",
        [NODE_RANGE] = "range",     [NODE_LIST] = "list",       [NODE_COMPREHENSION] = "each",
        [NODE_WHERE] = "where",     [NODE_INDEX] = "index",     [NODE_SLICE] = "slice",
        [NODE_UPDATE] = "update"};
    Text *text = &writer->text;
    text_add(text, words[node->type]);
    text_add(text, node->is_set ? " set" : "");
    text_add(text, node->type == NODE_RANGE && node->is_parenthesised ? " whole" : "");
    if (node->type == NODE_INTEGER || node->type == NODE_TRUTH) {
        text_printf(text, " %lld", (long long)node->integer);
    } else if (node->type == NODE_LOCAL) {
        text_printf(text, " %zu", number_of(writer, &writer->locals, node->local));
    } else if (node->type == NODE_GLOBAL) {
        text_printf(text, " %zu", number_of(writer, &writer->definitions, node->definition));
    } else if (node->type == NODE_POSITION) {
        text_printf(text, " %zu", number_of(writer, &writer->kinds, node->kind));
    } else if (node->type == NODE_BUILTIN || node->type == NODE_BINARY) {
        text_printf(text, " %s",
                    node->type == NODE_BINARY ? operator_word(node->operation)
                                              : node->builtin->name);
    }
    for (size_t i = 0; i < node->comparisons.count; i++) {
        text_printf(text, " %s", operator_word(node->comparisons.items[i]));
    }
}

static void write_node(Writer *writer, const Node *node) {
    text_add(&writer->text, "(");
    if (node != NULL) {
        write_head(writer, node);
        write_clauses(writer, &node->clauses);
        for (size_t i = 0; i < node->children.count; i++) {
            write_node(writer, node->children.items[i]);
        }
    }
    text_add(&writer->text, ")");
}

static void write_kind(Writer *writer, const KindNode *kind) {
    static const char *const types[] = {
        [FIELD_NUMBER] = "number", [FIELD_BOOL] = "bool",  [FIELD_LIST] = "list",
        [FIELD_BAG] = "bag",       [FIELD_TEXT] = "text",  [FIELD_GAME] = "game",
        [FIELD_BOARD] = "board",   [FIELD_GRAPH] = "graph"};
    text_add(&writer->text, "\nkind");
    for (size_t i = 0; i < kind->fields.count; i++) {
        const Field *field = &kind->fields.items[i];
        text_printf(&writer->text, " %s%s", field->is_signed ? "signed-" : "", types[field->type]);
    }
    write_locals(writer, &kind->field_names);
    write_node(writer, kind->guard);
    for (size_t i = 0; i < kind->moves.count; i++) {
        text_add(&writer->text, "\nmove");
        write_clauses(writer, &kind->moves.items[i]->clauses);
        write_node(writer, kind->moves.items[i]->result);
    }
    /* A symmetry that proves false has spoilt the values, so mending it must start afresh. */
    for (size_t i = 0; i < kind->symmetries.count; i++) {
        text_add(&writer->text, "\nsymmetry");
        write_clauses(writer, &kind->symmetries.items[i]->clauses);
        write_node(writer, kind->symmetries.items[i]->value);
    }
}

/* A rule may ask for the options of a game that a param holds, whose kind no text names. */
static void number_kinds_in(Writer *writer, const Program *program, Value value) {
    for (int64_t i = 0; value.type == VALUE_LIST && value.list->items && i < value.list->length;
         i++) {
        number_kinds_in(writer, program, value.list->items[i]);
    }
    for (size_t i = 0; value_is_game(value) && i < program->kinds.count; i++) {
        number_of(writer, &writer->kinds, program->kinds.items[i]);
    }
}

static void write_definition(Writer *writer, const Program *program, const Definition *definition) {
    text_add(&writer->text, definition->is_param ? "\nparam " : "\ndef");
    if (definition->is_param) {
        Value value = machine_global(writer->machine, definition->index);
        print_value(&writer->text, writer->machine->store, value, PRINT_WHOLE);
        number_kinds_in(writer, program, value);
    } else {
        write_locals(writer, &definition->parameters);
        write_node(writer, definition->body);
    }
}

Digest fingerprint_of(const Program *program, Machine *machine, const KindNode *kind) {
    Writer writer = {.text = text_new(pool_new(program->pool)), .machine = machine};
    number_of(&writer, &writer.kinds, kind);
    size_t kinds = 0;
    size_t definitions = 0;
    while (kinds < writer.kinds.count || definitions < writer.definitions.count) {
        if (kinds < writer.kinds.count) {
            write_kind(&writer, writer.kinds.items[kinds++]);
        } else {
            write_definition(&writer, program, writer.definitions.items[definitions++]);
        }
    }
    Digest fingerprint = digest_of(writer.text.bytes.items, writer.text.bytes.count);
    pool_free(writer.text.pool);
    return fingerprint;
}
