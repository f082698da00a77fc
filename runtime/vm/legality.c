#include "runtime/vm/legality.h"

#include "runtime/position/keys.h"
#include "runtime/position/print.h"
#include "runtime/vm/builtins/groups.h"
#include "runtime/vm/order.h"

static void check_type(Machine *machine, const Kind *kind, const Field *field, Value value) {
    static const struct {
        ValueType type;
        const char *name;
    } wanted[] = {
        [FIELD_NUMBER] = {VALUE_INTEGER, "a number"}, [FIELD_BOOL] = {VALUE_TRUTH, "a truth"},
        [FIELD_LIST] = {VALUE_LIST, "a list"},        [FIELD_BAG] = {VALUE_LIST, "a list"},
        [FIELD_TEXT] = {VALUE_LIST, "text"},          [FIELD_GAME] = {VALUE_SUM, "a game"},
        [FIELD_BOARD] = {VALUE_BOARD, "a board"},     [FIELD_GRAPH] = {VALUE_GRAPH, "a graph"},
    };
    bool fits = field->type == FIELD_GAME ? value_acts_as_game(value)
                                          : value.type == wanted[field->type].type;
    if (!fits) {
        fail(machine->context,
             "give a value of that type, or declare the field as `name: list`, `bool` or `game`",
             "the field %s of %s must be %s, not %s", field->name, kind->name,
             wanted[field->type].name, value_type_name(value));
    }
}

static bool has_negative_weight(GraphView graph) {
    for (int64_t v = 0; graph.weights != NULL && v < graph.order; v++) {
        if (graph.weights[v] < 0) {
            return true;
        }
    }
    return false;
}

static bool is_negative(Machine *machine, const Field *field, Value value) {
    if (field->is_signed) {
        return false;
    }
    if (value.type == VALUE_GRAPH) {
        return has_negative_weight(graph_of(value.figure));
    }
    return value.type == VALUE_LIST ? key_has_negative(machine->store, value.list)
                                    : value.type == VALUE_INTEGER && value.integer < 0;
}

bool legality_check(Machine *machine, const Kind *kind, Value *fields) {
    bool is_legal = true;
    for (size_t i = 0; i < kind->field_count; i++) {
        const Field *field = &kind->fields[i];
        if (field->type == FIELD_BOARD && fields[i].type == VALUE_LIST) {
            fields[i] = builtin_board(machine, &fields[i], 1);
        } else if (field->type == FIELD_GRAPH && fields[i].type == VALUE_LIST) {
            fields[i] = builtin_graph(machine, &fields[i], 1);
        }
        check_type(machine, kind, field, fields[i]);
        if (is_negative(machine, field, fields[i])) {
            is_legal = false;
        } else if (field->type == FIELD_BAG) {
            fields[i] = order_sorted(machine, fields[i]);
        } else if (field->type == FIELD_GAME && fields[i].type == VALUE_INTEGER) {
            fields[i] = value_game(&machine->scratch, NULL, 0);
        }
    }
    return is_legal;
}

const Field *legality_negative_field(Machine *machine, const Kind *kind, const Value *fields) {
    for (size_t i = 0; i < kind->field_count; i++) {
        if (is_negative(machine, &kind->fields[i], fields[i])) {
            return &kind->fields[i];
        }
    }
    return NULL;
}

Illegality legality_cause(Machine *machine, const Kind *kind, const Value *fields) {
    const Field *negative = legality_negative_field(machine, kind, fields);
    if (negative != NULL) {
        return (Illegality){negative, NO_SPAN};
    }
    const Statement *condition = kind->conditions;
    while (condition->function != NULL &&
           machine_call(machine, condition->function, fields).integer != 0) {
        condition++;
    }
    return (Illegality){NULL, condition->span};
}

const char *legality_reason(Pool *pool, Illegality cause) {
    const Field *field = cause.negative_field;
    if (field == NULL) {
        return pool_printf(pool, "`%s` is false", span_quote(pool, cause.condition));
    }
    return pool_printf(pool, "%s %s", field->name,
                       field->type == FIELD_NUMBER ? "is negative" : "holds a negative number");
}

_Noreturn void legality_fail(Machine *machine, const Kind *kind, const Value *fields) {
    Value position = value_position(store_position(machine->store, kind, fields));
    const char *shown = value_string(machine->pool, machine->store, position, PRINT_BRIEF);
    fail(machine->context,
         "guard it with an `if`; only after a move's `->` does this cancel instead",
         "%s is not a legal position: %s", shown,
         legality_reason(machine->pool, legality_cause(machine, kind, fields)));
}
