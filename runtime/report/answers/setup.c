#include "runtime/report/answers/setup.h"

#include "runtime/report/answers/kind.h"
#include "runtime/report/json.h"

void report_setup(Output *output, Store *store, const Setup *setup) {
    output_styled(output, STYLE_BOLD, setup->file);
    OUTPUT_PRINTF(output, ": %s", convention_name(setup->table));
    for (size_t i = 0; i < setup->count; i++) {
        output_add(output, ", ");
        output_styled(output, STYLE_PLAIN, setup->names[i]);
        output_add(output, " = ");
        output_value(output, store, setup->values[i], PRINT_BRIEF);
    }
    output_byte(output, '\n');
}

void report_setup_json(Output *output, Store *store, const Setup *setup) {
    json_string_member(output, "file", setup->file);
    json_string_member(output, "convention", convention_name(setup->table));
    json_key(output, "params");
    output_byte(output, '{');
    for (size_t i = 0; i < setup->count; i++) {
        json_key(output, setup->names[i]);
        json_value(output, store, setup->values[i]);
    }
    output_byte(output, '}');
}
