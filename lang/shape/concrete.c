/* Any expression at all can be read once the names in it have definite values: the machine runs
 * it. So where text is not linear, the case divides by the values of its names, if they are few. */
#include "lang/backend/bytecode/emit.h"
#include "lang/shape/cases.h"
#include "lang/syntax/walk.h"

enum { MOST_VALUES = 4096 };

static bool is_unknown(void *data, const Node *node) {
    const Symbolic *symbol = node->type == NODE_LOCAL ? case_meaning(data, node->local) : NULL;
    return node->type == NODE_POSITION || node->type == NODE_NOTHING ||
           (symbol != NULL && symbol->type != SYMBOLIC_KNOWN &&
            (symbol->type != SYMBOLIC_NUMBER || !linear_is_constant(&symbol->number)));
}

bool node_is_fixed(const Case *one, const Node *node) {
    return !walk_any(node, is_unknown, (void *)one);
}

static CompiledNode compile(Reader *reader, const Case *one, const Node *node) {
    for (size_t i = 0; i < reader->compiled.count; i++) {
        if (reader->compiled.items[i].node == node) {
            return reader->compiled.items[i];
        }
    }
    CompiledNode compiled = {.node = node};
    for (const LocalMeaning *meaning = one->meanings; meaning != NULL; meaning = meaning->next) {
        if (walk_mentions(node, meaning->local)) {
            VEC_PUSH(reader->pool, &compiled.reads, (Local *)meaning->local);
        }
    }
    compiled.function = emit_function(reader->pool, node, &compiled.reads);
    VEC_PUSH(reader->pool, &reader->compiled, compiled);
    return compiled;
}

typedef struct {
    Reader *reader;
    CompiledNode compiled;
    Value *arguments;
    Cases results;
} Division;

static void run(Division *division, Case one) {
    Reader *reader = division->reader;
    Machine *machine = reader->machine;
    size_t mark = arena_mark(&machine->scratch);
    Value value = machine_call(machine, division->compiled.function, division->arguments);
    value = value_keep(&reader->values, value);
    arena_release(&machine->scratch, mark);
    one.value = symbol_of_value(reader, division->compiled.node->span, value);
    cases_add(reader, &division->results, one);
}

static void divide_by_name(Division *division, Case one, size_t index) {
    Reader *reader = division->reader;
    if (index == division->compiled.reads.count) {
        run(division, one);
        return;
    }
    const Symbolic *symbol = case_meaning(&one, division->compiled.reads.items[index]);
    if (symbol->type == SYMBOLIC_KNOWN) {
        division->arguments[index] = symbol->known;
        divide_by_name(division, one, index + 1);
        return;
    }
    Wide least = symbol->number.constant;
    Wide greatest = least;
    if (!linear_is_constant(&symbol->number)) {
        System system;
        case_system(&one, &system);
        if (!system_bounds(&system, symbol->number, &least, &greatest)) {
            return;
        }
    }
    if (symbol->type != SYMBOLIC_NUMBER || greatest - least >= MOST_VALUES || least < INT64_MIN ||
        greatest > INT64_MAX) {
        reader_refuse(reader, division->compiled.node->span, "this is not linear");
    }
    for (Wide value = least; value <= greatest; value++) {
        Case fixed = one;
        Linear difference = linear_minus(symbol->number, linear_constant(value), 0);
        if (case_assume(reader, &fixed, difference, IS_ZERO)) {
            division->arguments[index] = value_integer((int64_t)value);
            divide_by_name(division, fixed, index + 1);
        }
    }
}

Cases case_evaluate_concretely(Reader *reader, Case one, const Node *node) {
    Division division = {reader, compile(reader, &one, node), NULL, {0}};
    division.arguments = POOL_ARRAY(reader->pool, Value, division.compiled.reads.count);
    divide_by_name(&division, one, 0);
    return division.results;
}
