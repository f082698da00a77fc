#include "runtime/report/explain/board.h"

#include "runtime/base/integers.h"
#include "runtime/report/table/cell.h"
#include "runtime/text/display.h"

/* A wider cell pushes its own row out of line, rather than every row across the screen. */
enum { WIDEST_ALIGNED_CELL = 60, INDENT = 2, GUTTER = 3 };

void board_line(Board *board, const char *line) {
    output_styled(board->output, STYLE_PLAIN, line);
    output_byte(board->output, '\n');
    output_spill(board->output);
}

void board_add_row(Board *board, BoardRow row) {
    context_spend(board->store->context, BOARD_COLUMNS);
    VEC_PUSH(board->pool, &board->rows, row);
}

static int64_t cell_width(const char *cell) {
    return cell == NULL ? 0 : display_string_width(cell);
}

static void write_row(Board *board, const BoardRow *row, const int64_t *widths) {
    int64_t owed = INDENT;
    for (int i = 0; i < BOARD_COLUMNS; i++) {
        int64_t own = cell_width(row->cells[i]);
        if (own > 0) {
            output_spaces(board->output, owed);
            output_styled(board->output, row->is_marked ? STYLE_GOOD : STYLE_PLAIN, row->cells[i]);
            owed = 0;
        }
        owed += own > 0 || widths[i] > 0 ? larger(widths[i] - own, 0) + GUTTER : 0;
    }
    board_line(board, "");
}

void board_write_rows(Board *board) {
    int64_t widths[BOARD_COLUMNS] = {0};
    for (size_t i = 0; i < board->rows.count; i++) {
        for (int j = 0; j < BOARD_COLUMNS; j++) {
            int64_t own = cell_width(board->rows.items[i].cells[j]);
            widths[j] = own <= WIDEST_ALIGNED_CELL ? larger(widths[j], own) : widths[j];
        }
    }
    for (size_t i = 0; i < board->rows.count; i++) {
        write_row(board, &board->rows.items[i], widths);
    }
    board->rows.count = 0;
}

const char *board_game(Board *board, Value game) {
    return value_string(board->pool, board->store, game, PRINT_BRIEF);
}

const char *board_value(Board *board, Smith value) {
    Text text = text_new(board->pool);
    cell_print(&text, board->store, cell_of_smith(value), PRINT_BRIEF);
    return text_string(&text);
}

const char *board_bindings(Board *board, const Move *move) {
    Output output = {.text = text_new(board->pool)};
    report_keys(&output,
                (Heading){board->store, move->rule->binding_names, move->rule->binding_count},
                move->bindings);
    return text_string(&output.text);
}
