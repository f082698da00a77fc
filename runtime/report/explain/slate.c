#include "runtime/report/explain/slate.h"

#include "runtime/base/integers.h"
#include "runtime/report/table/cell.h"
#include "runtime/text/display.h"

/* A wider cell pushes its own row out of line, rather than every row across the screen. */
enum { WIDEST_ALIGNED_CELL = 60, INDENT = 2, GUTTER = 3 };

void slate_line(Slate *slate, const char *line) {
    output_styled(slate->output, STYLE_PLAIN, line);
    output_byte(slate->output, '\n');
    output_spill(slate->output);
}

void slate_add_row(Slate *slate, SlateRow row) {
    context_spend(slate->store->context, SLATE_COLUMNS);
    VEC_PUSH(slate->pool, &slate->rows, row);
}

static int64_t cell_width(const char *cell) {
    return cell == NULL ? 0 : display_string_width(cell);
}

static void write_row(Slate *slate, const SlateRow *row, const int64_t *widths) {
    int64_t owed = INDENT;
    for (int i = 0; i < SLATE_COLUMNS; i++) {
        int64_t own = cell_width(row->cells[i]);
        if (own > 0) {
            output_spaces(slate->output, owed);
            output_styled(slate->output, row->is_marked ? STYLE_GOOD : STYLE_PLAIN, row->cells[i]);
            owed = 0;
        }
        owed += own > 0 || widths[i] > 0 ? larger(widths[i] - own, 0) + GUTTER : 0;
    }
    slate_line(slate, "");
}

void slate_write_rows(Slate *slate) {
    int64_t widths[SLATE_COLUMNS] = {0};
    for (size_t i = 0; i < slate->rows.count; i++) {
        for (int j = 0; j < SLATE_COLUMNS; j++) {
            int64_t own = cell_width(slate->rows.items[i].cells[j]);
            widths[j] = own <= WIDEST_ALIGNED_CELL ? larger(widths[j], own) : widths[j];
        }
    }
    for (size_t i = 0; i < slate->rows.count; i++) {
        write_row(slate, &slate->rows.items[i], widths);
    }
    slate->rows.count = 0;
}

const char *slate_game(Slate *slate, Value game) {
    return value_string(slate->pool, slate->store, game, PRINT_BRIEF);
}

const char *slate_value(Slate *slate, Smith value) {
    Text text = text_new(slate->pool);
    cell_print(&text, slate->store, cell_of_smith(value), PRINT_BRIEF);
    return text_string(&text);
}

const char *slate_bindings(Slate *slate, const Move *move) {
    Output output = {.text = text_new(slate->pool)};
    report_keys(&output,
                (Heading){slate->store, move->rule->binding_names, move->rule->binding_count},
                move->bindings);
    return text_string(&output.text);
}
