#include "runtime/report/table/table.h"

#include <inttypes.h>
#include <string.h>

#include "runtime/base/wording.h"
#include "runtime/report/json.h"
#include "runtime/report/latex.h"

void csv_string(Output *output, const char *string) {
    if (strpbrk(string, ",\"\r\n") == NULL) {
        output_add(output, string);
        return;
    }
    output_byte(output, '"');
    for (; *string != '\0'; string++) {
        if (*string == '"') {
            output_byte(output, '"');
        }
        output_byte(output, *string);
    }
    output_byte(output, '"');
}

static void add_csv_cell(TableWriter *writer, Cell cell, char separator) {
    if (cell_is_number(cell)) {
        text_add_integer(&writer->output->text, cell.value.integer);
    } else {
        writer->scratch.bytes.count = 0;
        cell_print(&writer->scratch, writer->heading.store, cell, PRINT_WHOLE);
        csv_string(writer->output, text_string(&writer->scratch));
    }
    output_byte(writer->output, separator);
}

static void add_csv_row(TableWriter *writer, const Value *keys, Cell cell) {
    for (size_t i = 0; i < writer->heading.variable_count; i++) {
        add_csv_cell(writer, cell_of(keys[i]), ',');
    }
    add_csv_cell(writer, cell, '\n');
}

static void add_json_row(TableWriter *writer, const Value *keys, Cell cell) {
    Output *output = writer->output;
    json_item(output);
    output_byte(output, '[');
    for (size_t i = 0; i < writer->heading.variable_count; i++) {
        json_value(output, writer->heading.store, keys[i]);
        json_item(output);
    }
    cell_json(output, writer->heading.store, cell);
    output_byte(output, ']');
}

/* A hint for what a b-file cannot hold. */
static const char *use_csv(const TableWriter *writer, const char *or_else) {
    Pool *pool = writer->scratch.pool;
    return pool_printf(pool, "use %s%s", WORDING(pool_context(pool), "format", "csv"), or_else);
}

/* The OEIS wants each index to be one more than the last. */
static void check_bfile_index(TableWriter *writer, int64_t index) {
    int64_t last = writer->last_index;
    if (writer->row_count > 0 && (last == INT64_MAX || index != last + 1)) {
        fail(writer->heading.store->context,
             use_csv(writer, ", or let the variable run over a range a..b with no `if`; "
                             "for every other heap, write heap(2 * n)"),
             "a b-file needs consecutive indices, but `%s` goes from %" PRId64 " to %" PRId64,
             writer->heading.variables[0], last, index);
    }
    writer->last_index = index;
}

/* A truth is written as 1 or 0, as the OEIS writes a characteristic function. */
static void add_bfile_row(TableWriter *writer, Value key, Cell cell) {
    Context *context = writer->heading.store->context;
    if (cell.outcome != 0) {
        fail(context,
             use_csv(
                 writer,
                 pool_printf(
                     writer->scratch.pool,
                     "; or, for 1 and 0, a query like 'losing(heap(n)) for n in 0..99' without %s",
                     WORDING(context, "outcomes", NULL))),
             "a b-file holds numbers, not outcomes");
    }
    if (cell.value.type == VALUE_TRUTH) {
        cell.value.type = VALUE_INTEGER;
    }
    if (cell.is_infinite) {
        fail(context, use_csv(writer, ""), "a b-file holds numbers, not ∞");
    }
    if (key.type != VALUE_INTEGER || cell.value.type != VALUE_INTEGER) {
        fail(context, use_csv(writer, ""), "a b-file holds numbers, not %s",
             value_type_name(key.type != VALUE_INTEGER ? key : cell.value));
    }
    check_bfile_index(writer, key.integer);
    add_csv_cell(writer, cell_of(key), ' ');
    add_csv_cell(writer, cell, '\n');
}

static void add_csv_heading(Output *output, Heading heading) {
    for (size_t i = 0; i < heading.variable_count; i++) {
        csv_string(output, heading.variables[i]);
        output_byte(output, ',');
    }
    output_add(output, "value\n");
}

static void add_json_heading(Output *output, Heading heading) {
    output_add(output, "{\"variables\": [");
    for (size_t i = 0; i < heading.variable_count; i++) {
        json_item(output);
        json_quoted(output, heading.variables[i]);
    }
    output_add(output, "], \"rows\": [");
}

TableWriter table_begin(Pool *pool, Output *output, Heading heading, Format format,
                        int64_t columns) {
    TableWriter writer = {output, heading, format, .scratch = text_new(pool)};
    if (format == FORMAT_TEXT || format == FORMAT_LATEX) {
        writer.page = page_new(pool, output, heading, format, columns);
    } else if (format == FORMAT_CSV) {
        add_csv_heading(output, heading);
    } else if (format == FORMAT_JSON) {
        add_json_heading(output, heading);
    } else if (heading.variable_count != 1) {
        fail(pool_context(pool), use_csv(&writer, ", or a query with one `for`"),
             "a b-file has one variable, and this table has %zu", heading.variable_count);
    }
    return writer;
}

void table_add(TableWriter *writer, const Value *keys, Cell cell) {
    switch (writer->format) {
    case FORMAT_CSV:
        add_csv_row(writer, keys, cell);
        break;
    case FORMAT_JSON:
        add_json_row(writer, keys, cell);
        break;
    case FORMAT_BFILE:
        add_bfile_row(writer, keys[0], cell);
        break;
    default:
        page_add(writer->page, keys, cell);
        break;
    }
    writer->row_count++;
    output_spill(writer->output);
}

void table_add_held(TableWriter *writer, const HeldRows *held) {
    Value *keys = POOL_ARRAY(writer->scratch.pool, Value, held->heading.variable_count);
    for (size_t row = 0; row < held->count; row++) {
        HEED_LIMITS(held->heading.store->context, row);
        table_add(writer, keys, held_row(held, row, keys));
    }
}

static void describe_terms(Output *output, const HeldRows *held, const Terms *terms) {
    enum { TERMS_NAMED = 4 };
    Value keys[2];
    output_add(output, "# T(");
    output_styled(output, STYLE_PLAIN, held->heading.variables[0]);
    output_add(output, ", ");
    output_styled(output, STYLE_PLAIN, held->heading.variables[1]);
    OUTPUT_PRINTF(output, ") read by %s%s: ", term_order_name(terms->order),
                  terms->order == ORDER_ANTIDIAGONALS ? " downwards" : "");
    for (size_t i = 0; i < terms->count; i++) {
        if (i < TERMS_NAMED || i + 1 == terms->count) {
            held_row(held, terms->rows[i], keys);
            OUTPUT_PRINTF(output, "%s%sT(%" PRId64 ", %" PRId64 ")", i > 0 ? ", " : "",
                          i > TERMS_NAMED ? "..., " : "", keys[0].integer, keys[1].integer);
        }
    }
    OUTPUT_PRINTF(output, ". Offset %" PRId64 ".\n", terms->offset);
    if (terms->count < held->count) {
        output_add(output, "# Antidiagonals that the table cuts short are left out.\n");
    }
}

TableWriter table_of_terms(Pool *pool, Output *output, const HeldRows *held, TermOrder order) {
    Terms terms = terms_of(pool, held, order);
    Heading heading = {held->heading.store, held->heading.variables, 1};
    TableWriter writer = table_begin(pool, output, heading, FORMAT_BFILE, 0);
    if (terms.count > 0) {
        describe_terms(output, held, &terms);
    }
    for (size_t i = 0; i < terms.count; i++) {
        HEED_LIMITS(heading.store->context, i);
        Value keys[2];
        Value index = value_integer(terms.offset + (int64_t)i);
        table_add(&writer, &index, held_row(held, terms.rows[i], keys));
    }
    return writer;
}

void table_flush(TableWriter *writer) {
    if (writer->page != NULL) {
        page_flush(writer->page);
    }
}

bool table_own_up(TableWriter *writer, Grounds grounds) {
    if (writer->row_count == 0 || (grounds.basis != BASIS_FORMULA && !grounds.used_symmetry)) {
        return true;
    }
    if (writer->format != FORMAT_BFILE && writer->format != FORMAT_LATEX) {
        return false;
    }
    Output comment = {.text = text_new(writer->scratch.pool)}; /* never in colour */
    report_grounds(&comment, grounds);
    OUTPUT_PRINTF(writer->output, "%c %s", writer->format == FORMAT_BFILE ? '#' : '%',
                  text_string(&comment.text));
    return true;
}

void table_end(TableWriter *writer, Grounds grounds) {
    Output *output = writer->output;
    table_flush(writer);
    if (writer->format == FORMAT_JSON) {
        output_byte(output, ']');
        report_grounds_json(output, grounds);
        output_byte(output, '}');
    } else if (writer->format == FORMAT_TEXT && writer->row_count == 0) {
        output_add(output, "The table has no rows.\n");
    } else if (writer->format == FORMAT_TEXT) {
        output_byte(output, '\n');
        report_grounds(output, grounds);
    } else if (writer->format == FORMAT_LATEX && writer->row_count == 0) {
        latex_comment(output, "The table has no rows.");
    }
}
