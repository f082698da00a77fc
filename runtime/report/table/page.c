#include "runtime/report/table/page.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/base/integers.h"
#include "runtime/report/latex.h"
#include "runtime/text/display.h"

enum {
    PAGE_ROWS = 1 << 16, /* a page ends at the first line break after this many rows */
    USUAL_COLUMNS = 10,
    LINE_WIDTH = 100,
    SPARSEST_GRID = 3, /* at least one place in this many is filled */
};

/* A key or a cell: a number, or else the offset of a string in page->strings. */
typedef struct {
    int64_t number;
    int32_t width;
    bool is_number, is_losing;
} Entry;

struct Page {
    Pool *pool;
    Output *output;
    Heading heading;
    int64_t columns;
    size_t row_size; /* the keys and the cell */
    size_t row_count;
    VEC(Entry) entries;
    Text strings;
    Integers grid_columns;
    bool has_printed;
    bool is_latex;
    LatexTable *latex; /* while a page is printed so, this takes its entries and does the spacing */
};

Page *page_new(Pool *pool, Output *output, Heading heading, Format format, int64_t columns) {
    Page *page = POOL_NEW(pool, Page);
    *page = (Page){.pool = pool,
                   .output = output,
                   .heading = heading,
                   .columns = columns,
                   .is_latex = format == FORMAT_LATEX,
                   .row_size = heading.variable_count + 1,
                   .strings = text_new(pool)};
    return page;
}

static Entry number_entry(int64_t number) {
    Entry entry = {.number = number, .width = number < 0 ? 2 : 1, .is_number = true};
    for (int64_t rest = number / 10; rest != 0; rest /= 10) {
        entry.width++;
    }
    return entry;
}

static Entry make_entry(Page *page, Cell cell) {
    if (cell_is_number(cell)) {
        return number_entry(cell.value.integer);
    }
    size_t start = page->strings.bytes.count;
    cell_print(&page->strings, page->heading.store, cell,
               page->is_latex ? PRINT_WHOLE : PRINT_BRIEF);
    text_add_bytes(&page->strings, "", 1);
    int64_t width = display_string_width(page->strings.bytes.items + start);
    return (Entry){.number = (int64_t)start, .width = (int32_t)width};
}

static Entry entry_at(const Page *page, size_t row, size_t column) {
    return page->entries.items[row * page->row_size + column];
}

static int64_t column_width(const Page *page, size_t column) {
    int64_t width = 0;
    for (size_t row = 0; row < page->row_count; row++) {
        width = larger(width, entry_at(page, row, column).width);
    }
    return width;
}

static bool holds_numbers(const Page *page, size_t column) {
    for (size_t row = 0; row < page->row_count; row++) {
        if (!entry_at(page, row, column).is_number) {
            return false;
        }
    }
    return true;
}

/* Without colour, a losing 0 needs something else to make it stand out. A P does by itself. */
static bool is_bracketed(const Page *page, Entry entry) {
    return entry.is_losing && entry.is_number && !page->output->has_colour && !page->is_latex;
}

static void begin_table(Page *page, size_t keys) {
    page->latex = page->is_latex ? latex_table_new(page->pool, keys) : NULL;
}

/* Aligned to the right. */
static void print_entry(const Page *page, Entry entry, int64_t width) {
    Output *output = page->output;
    if (page->is_latex) {
        char digits[24];
        snprintf(digits, sizeof digits, "%lld", (long long)entry.number);
        latex_add_cell(page->latex,
                       entry.is_number ? digits : page->strings.bytes.items + entry.number,
                       entry.is_losing);
        return;
    }
    output_spaces(output, width - entry.width);
    if (entry.is_losing) {
        output_style(output, STYLE_BAD);
    }
    if (is_bracketed(page, entry)) {
        output_add(output, "[0]");
    } else if (entry.is_number) {
        text_add_integer(&output->text, entry.number);
    } else {
        output_styled(output, STYLE_PLAIN, page->strings.bytes.items + entry.number);
    }
    if (entry.is_losing) {
        output_style(output, STYLE_PLAIN);
    }
}

static void print_label(const Page *page, Style style, const char *name, int64_t width) {
    if (page->is_latex) {
        latex_add_cell(page->latex, name, false);
        return;
    }
    output_spaces(page->output, width - display_string_width(name));
    output_styled(page->output, style, name);
}

static void print_bar(const Page *page, const char *bar) {
    output_add(page->output, page->is_latex ? "" : bar);
}

static void end_line(const Page *page) {
    if (page->is_latex) {
        latex_end_row(page->latex);
        return;
    }
    output_byte(page->output, '\n');
    output_spill(page->output);
}

/* Ends the heading, and rules it off. */
static void print_rule(const Page *page, int64_t key_width, int64_t body_width) {
    end_line(page);
    if (page->is_latex) {
        return;
    }
    output_repeat(page->output, "-", key_width + 1);
    output_byte(page->output, '+');
    output_repeat(page->output, "-", body_width);
    end_line(page);
}

static bool is_consecutive(const Page *page) {
    for (size_t row = 1; row < page->row_count; row++) {
        int64_t before = entry_at(page, row - 1, 0).number;
        if (before == INT64_MAX || entry_at(page, row, 0).number != before + 1) {
            return false;
        }
    }
    return holds_numbers(page, 0);
}

/* Returns false, having printed nothing, if the rows do not suit this layout. */
static bool print_folded(Page *page) {
    if (page->row_size != 2 || !is_consecutive(page)) {
        return false;
    }
    const char *name = page->heading.variables[0];
    int64_t key_width = larger(column_width(page, 0), display_string_width(name));
    int64_t width = column_width(page, 1) + 1;
    size_t columns = page->columns ? (size_t)page->columns : USUAL_COLUMNS;
    if (page->columns == 0 && key_width + 2 + width * USUAL_COLUMNS > LINE_WIDTH) {
        return false;
    }
    columns = columns < page->row_count ? columns : page->row_count;
    width = larger(width, number_entry((int64_t)columns - 1).width + 2);
    begin_table(page, 1);
    print_label(page, STYLE_BOLD, name, key_width);
    print_bar(page, " |");
    for (size_t i = 0; i < columns; i++) {
        char label[24];
        snprintf(label, sizeof label, "+%zu", i);
        print_label(page, STYLE_PLAIN, label, width);
    }
    print_rule(page, key_width, width * (int64_t)columns);
    for (size_t row = 0; row < page->row_count; row += columns) {
        print_entry(page, entry_at(page, row, 0), key_width);
        print_bar(page, " |");
        for (size_t i = row; i < row + columns && i < page->row_count; i++) {
            print_entry(page, entry_at(page, i, 1), width);
        }
        end_line(page);
    }
    return true;
}

static int compare_integers(const void *a, const void *b) {
    int64_t left = *(const int64_t *)a;
    int64_t right = *(const int64_t *)b;
    return (left > right) - (left < right);
}

static bool starts_grid_line(const Page *page, size_t row) {
    return row == 0 || entry_at(page, row, 0).number != entry_at(page, row - 1, 0).number;
}

/* Lists the second keys in order. Returns false unless they rise along each line and fill enough
 * of the grid. */
static bool find_grid_columns(Page *page) {
    Integers *columns = &page->grid_columns;
    size_t lines = 0;
    columns->count = 0;
    VEC_RESERVE(page->pool, columns, page->row_count);
    for (size_t row = 0; row < page->row_count; row++) {
        columns->items[row] = entry_at(page, row, 1).number;
        if (starts_grid_line(page, row)) {
            lines++;
        } else if (columns->items[row] <= columns->items[row - 1]) {
            return false;
        }
    }
    qsort(columns->items, page->row_count, sizeof *columns->items, compare_integers);
    for (size_t row = 0; row < page->row_count; row++) {
        if (row == 0 || columns->items[row] != columns->items[columns->count - 1]) {
            columns->items[columns->count++] = columns->items[row];
        }
    }
    return lines * columns->count <= SPARSEST_GRID * page->row_count;
}

/* Returns false, having printed nothing, if the rows do not suit this layout. */
static bool print_grid(Page *page) {
    if (page->row_size != 3 || !holds_numbers(page, 0) || !holds_numbers(page, 1) ||
        column_width(page, 2) > LINE_WIDTH / 5 || !find_grid_columns(page)) {
        return false;
    }
    const Integers *columns = &page->grid_columns;
    const char *corner =
        pool_printf(page->pool, "%s\\%s", page->heading.variables[0], page->heading.variables[1]);
    int64_t key_width = larger(column_width(page, 0), display_string_width(corner));
    int64_t width = larger(column_width(page, 1), column_width(page, 2)) + 1;
    begin_table(page, 1);
    print_label(page, STYLE_BOLD, corner, key_width);
    print_bar(page, " |");
    for (size_t i = 0; i < columns->count; i++) {
        print_entry(page, number_entry(columns->items[i]), width);
    }
    print_rule(page, key_width, width * (int64_t)columns->count);
    for (size_t row = 0, column = 0; row < page->row_count; row++, column++) {
        if (starts_grid_line(page, row)) {
            print_entry(page, entry_at(page, row, 0), key_width);
            print_bar(page, " |");
            column = 0;
        }
        for (; columns->items[column] != entry_at(page, row, 1).number; column++) {
            print_label(page, STYLE_PLAIN, "", width);
        }
        print_entry(page, entry_at(page, row, 2), width);
        if (row + 1 == page->row_count || starts_grid_line(page, row + 1)) {
            end_line(page);
        }
    }
    return true;
}

static void print_rows(Page *page) {
    size_t keys = page->heading.variable_count;
    int64_t *widths = POOL_ARRAY(page->pool, int64_t, keys);
    int64_t key_width = 0;
    begin_table(page, keys);
    for (size_t i = 0; i < keys; i++) {
        const char *name = page->heading.variables[i];
        widths[i] = larger(column_width(page, i), display_string_width(name)) + (i > 0 ? 2 : 0);
        key_width += widths[i];
        print_label(page, STYLE_BOLD, name, widths[i]);
    }
    if (keys > 0 || page->is_latex) {
        print_bar(page, " | ");
        print_label(page, STYLE_BOLD, "value", 0);
        print_rule(page, key_width, (int64_t)strlen(" value"));
    }
    int64_t width = holds_numbers(page, keys) ? column_width(page, keys) : 0;
    for (size_t row = 0; row < page->row_count; row++) {
        for (size_t i = 0; i < keys; i++) {
            print_entry(page, entry_at(page, row, i), widths[i]);
        }
        print_bar(page, keys > 0 ? " | " : "");
        print_entry(page, entry_at(page, row, keys), width);
        end_line(page);
    }
    pool_release(page->pool, widths);
}

void page_flush(Page *page) {
    if (page->row_count == 0) {
        return;
    }
    if (page->has_printed && !page->is_latex) {
        end_line(page);
    }
    if (!print_folded(page) && !print_grid(page)) {
        print_rows(page);
    }
    if (page->is_latex) {
        latex_write_table(page->output, page->latex);
    }
    page->has_printed = true;
    page->row_count = page->entries.count = page->strings.bytes.count = 0;
}

static bool starts_line(const Page *page, const Value *keys) {
    if (page->row_size == 2) {
        return page->row_count % (size_t)(page->columns ? page->columns : USUAL_COLUMNS) == 0;
    }
    return page->row_size != 3 || keys[0].type != VALUE_INTEGER ||
           keys[0].integer != entry_at(page, page->row_count - 1, 0).number ||
           page->row_count >= 2 * (size_t)PAGE_ROWS;
}

void page_add(Page *page, const Value *keys, Cell cell) {
    if (page->row_count >= PAGE_ROWS && starts_line(page, keys)) {
        page_flush(page);
    }
    for (size_t i = 0; i < page->heading.variable_count; i++) {
        VEC_PUSH(page->pool, &page->entries, make_entry(page, cell_of(keys[i])));
    }
    Entry entry = make_entry(page, cell);
    bool is_zero = entry.is_number && entry.number == 0;
    entry.is_losing =
        cell.outcome == OUTCOME_P || (is_zero && !is_scoring_play(page->heading.store->table));
    entry.width += is_bracketed(page, entry) ? 2 : 0;
    VEC_PUSH(page->pool, &page->entries, entry);
    page->row_count++;
}
