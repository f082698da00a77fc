#include "runtime/report/table/cell.h"

#include <string.h>

#include "runtime/report/json.h"
#include "runtime/vm/bytecode.h"

void report_cell(Output *output, Store *store, Cell cell) {
    if (cell.outcome != 0 || cell.is_infinite) {
        cell_print(&output->text, store, cell, PRINT_BRIEF);
    } else {
        output_value(output, store, cell.value, PRINT_BRIEF);
    }
}

void cell_json(Output *output, Store *store, Cell cell) {
    if (cell.outcome != 0) {
        json_bytes(output, &cell.outcome, 1);
    } else if (cell.is_infinite) {
        output_byte(output, '"');
        cell_print(&output->text, store, cell, PRINT_WHOLE);
        output_byte(output, '"');
    } else {
        json_value(output, store, cell.value);
    }
}

void report_keys(Output *output, Heading heading, const Value *keys) {
    for (size_t i = 0; i < heading.variable_count; i++) {
        output_add(output, i == 0 ? "" : ", ");
        output_styled(output, STYLE_PLAIN, heading.variables[i]);
        output_add(output, " = ");
        output_value(output, heading.store, keys[i], PRINT_BRIEF);
    }
}

static bool is_bound_again(Heading heading, size_t index) {
    for (size_t i = index + 1; i < heading.variable_count; i++) {
        if (strcmp(heading.variables[i], heading.variables[index]) == 0) {
            return true;
        }
    }
    return false;
}

static void add_keys(Output *output, Heading heading, const Value *keys, bool spells) {
    output_byte(output, '{');
    for (size_t i = 0; i < heading.variable_count; i++) {
        if (!is_bound_again(heading, i)) {
            json_key(output, heading.variables[i]);
            (spells ? json_spelt_value : json_value)(output, heading.store, keys[i]);
        }
    }
    output_byte(output, '}');
}

void report_keys_json(Output *output, Heading heading, const Value *keys) {
    add_keys(output, heading, keys, false);
}

void report_bindings_json(Output *output, Store *store, const Move *move) {
    const Rule *rule = move->rule;
    add_keys(output, (Heading){store, rule->binding_names, rule->binding_count}, move->bindings,
             store->kinds[rule->described->kind->index].has_figure);
}
