#include "runtime/report/table/comparison.h"

#include <inttypes.h>

#include "runtime/report/json.h"

static void add_difference(Output *output, const Comparison *comparison) {
    output_styled(output, STYLE_BAD, "First difference");
    output_add(output, comparison->heading.variable_count > 0 ? " at " : "");
    report_keys(output, comparison->heading, comparison->keys);
    output_add(output, ": the game gives ");
    report_cell(output, comparison->heading.store, comparison->found);
    output_add(output, ", but ");
    output_styled(output, STYLE_PLAIN, comparison->file);
    OUTPUT_PRINTF(output, ":%" PRId64 " has ", comparison->line);
    report_cell(output, comparison->heading.store, comparison->expected);
    output_add(output, ".\nBefore it, ");
    output_count(output, comparison->agreed, "value");
    output_add(output, " agreed.\n");
    if (comparison->is_flat && !comparison->is_by_order) {
        OUTPUT_PRINTF(output,
                      "The table was read by %s, with its first term at index %" PRId64 ".\n",
                      term_order_name(comparison->terms.order), comparison->terms.offset);
    }
    if (comparison->is_by_order) {
        output_add(output, "The file's first term was set against the table's first row. For "
                           "another offset, give a query.\n");
    }
}

void report_comparison(Output *output, const Comparison *comparison) {
    if (comparison->differs) {
        add_difference(output, comparison);
    } else {
        output_styled(output, STYLE_GOOD, "No difference");
        output_add(output, " from ");
        output_styled(output, STYLE_PLAIN, comparison->file);
        output_add(output, " in ");
        output_count(output, comparison->agreed, "value");
        output_add(output, ".\n");
    }
    if (!comparison->differs && comparison->skipped > 0) {
        output_add(output, "Not compared: ");
        output_count(output, comparison->skipped, "row");
        output_add(output, " of the file that the table does not have.\n");
    }
    report_grounds(output, comparison->grounds);
}

void report_comparison_json(Output *output, const Comparison *comparison) {
    output_byte(output, '{');
    json_truth_member(output, "agrees", !comparison->differs);
    json_integer_member(output, "compared", comparison->agreed + comparison->differs);
    json_optional_member(output, "skipped", !comparison->differs, comparison->skipped);
    json_key(output, "difference");
    if (comparison->differs) {
        output_byte(output, '{');
        json_key(output, "at");
        report_keys_json(output, comparison->heading, comparison->keys);
        json_integer_member(output, "line", comparison->line);
        json_key(output, "expected");
        cell_json(output, comparison->heading.store, comparison->expected);
        json_key(output, "found");
        cell_json(output, comparison->heading.store, comparison->found);
        output_byte(output, '}');
    } else {
        json_quoted(output, NULL);
    }
    report_grounds_json(output, comparison->grounds);
    output_byte(output, '}');
}
