#include "runtime/report/answers/sweep.h"

#include <inttypes.h>
#include <string.h>

#include "runtime/base/integers.h"
#include "runtime/base/wording.h"
#include "runtime/report/json.h"
#include "runtime/report/latex.h"
#include "runtime/report/table/table.h"
#include "runtime/text/display.h"

enum { MOST_GAPS_NAMED = 20 };

static const struct {
    const char *csv, *text;
} symmetry_words[] = {
    [SWEEP_SYMMETRY_UNUSED] = {"false", ""},
    [SWEEP_SYMMETRY_USED] = {"true", "using the file's symmetry"},
    [SWEEP_SYMMETRY_UNKNOWN] = {"", "use of symmetry not recorded"},
};

static const SweepFigure law_order[] = {SWEEP_PERIOD, SWEEP_PREPERIOD, SWEEP_SALTUS};

/* The numbers missing just before rows[index], or after the last row. Returns whether any are. */
static bool gap_before(const SweepResult *result, size_t index, int64_t *first, int64_t *last) {
    *first = index == 0 ? 1 : result->rows.items[index - 1].number + 1;
    *last = index == result->rows.count ? result->total : result->rows.items[index].number - 1;
    return !result->is_shard && *first <= *last;
}

void report_sweep_gaps(Output *output, const SweepResult *result) {
    int64_t gaps = 0;
    for (size_t i = 0; i <= result->rows.count && gaps <= MOST_GAPS_NAMED; i++) {
        int64_t first = 0;
        int64_t last = 0;
        if (!gap_before(result, i, &first, &last)) {
            continue;
        }
        if (gaps++ == 0) {
            OUTPUT_PRINTF(output, "Missing %" PRId64 " of %" PRId64 " rows: ",
                          result->total - (int64_t)result->rows.count, result->total);
        } else {
            output_add(output, ", ");
        }
        if (gaps > MOST_GAPS_NAMED) {
            output_add(output, "and more");
        } else if (first == last) {
            OUTPUT_PRINTF(output, "%" PRId64, first);
        } else {
            OUTPUT_PRINTF(output, "%" PRId64 "..%" PRId64, first, last);
        }
    }
    output_add(output, gaps > 0 ? ".\n" : "");
}

static void add_json(Output *output, const SweepResult *result) {
    output_add(output, "{\"rows\": [");
    for (size_t i = 0; i < result->rows.count; i++) {
        json_item(output);
        output_byte(output, '{');
        sweep_row_add_json(&output->text, &result->rows.items[i]);
        output_byte(output, '}');
        output_spill(output);
    }
    output_add(output, "], \"laws\": {");
    for (size_t i = 0; i < COUNT_OF(law_order); i++) {
        json_string_member(output, sweep_figure_name(law_order[i]), result->laws[law_order[i]]);
    }
    output_byte(output, '}');
    json_integer_member(output, "left_out", result->left_out);
    json_integer_member(output, "total", result->total);
    output_add(output, ", \"missing\": [");
    for (size_t i = 0; i <= result->rows.count; i++) {
        int64_t first = 0;
        int64_t last = 0;
        if (gap_before(result, i, &first, &last)) {
            json_item(output);
            OUTPUT_PRINTF(output, "[%" PRId64 ", %" PRId64 "]", first, last);
        }
    }
    output_add(output, "]}");
}

/* The columns are the params, the status, the figures and the message. Symmetry comes after them.
 */
static size_t column_count(const SweepRow *row) {
    return row->param_count + SWEEP_FIGURE_COUNT + 2;
}

static const char *cell_text(Pool *pool, const SweepRow *row, size_t column, bool is_heading) {
    if (column < row->param_count) {
        const SweepParam *param = &row->params[column];
        const char *value = param->text != NULL ? param->text : param->json;
        return is_heading ? param->name : value;
    }
    if (column == row->param_count) {
        return is_heading ? "status" : sweep_status_name(row->status);
    }
    if (column + 1 == column_count(row)) {
        const char *message = row->message != NULL ? row->message : "";
        return is_heading ? "message" : message;
    }
    SweepFigure figure = (SweepFigure)(column - row->param_count - 1);
    if (is_heading) {
        return sweep_figure_name(figure);
    }
    return sweep_has_period(row) ? pool_printf(pool, "%" PRId64, row->figures[figure]) : "";
}

/* Without widths, the line is CSV. In text, a message takes the place of the figures. */
static void add_line(Output *output, const SweepRow *row, bool is_heading, const int64_t *widths) {
    Pool *scratch = pool_new(output->text.pool);
    int64_t padding = 0;
    for (size_t i = 0; i < column_count(row); i++) {
        const char *cell = cell_text(scratch, row, i, is_heading);
        if (widths == NULL) {
            output_add(output, i > 0 ? "," : "");
            csv_string(output, cell);
        } else if (*cell != '\0' && !(is_heading && i + 1 == column_count(row))) {
            output_spaces(output, padding);
            output_styled(output, is_heading ? STYLE_BOLD : STYLE_PLAIN, cell);
            padding = widths[i] - display_string_width(cell) + 2;
        }
    }
    const char *remark = is_heading ? "" : symmetry_words[row->symmetry].text;
    if (widths == NULL) {
        OUTPUT_PRINTF(output, ",%s", is_heading ? "symmetry" : symmetry_words[row->symmetry].csv);
    } else if (*remark != '\0') {
        output_spaces(output, padding);
        output_styled(output, STYLE_DIM, remark);
    }
    output_byte(output, '\n');
    output_spill(output);
    pool_free(scratch);
}

static const int64_t *measure_columns(Pool *pool, const SweepRows *rows) {
    int64_t *widths = POOL_ARRAY(pool, int64_t, column_count(rows->items));
    for (size_t r = 0; r <= rows->count; r++) {
        Pool *scratch = pool_new(pool);
        for (size_t i = 0; i < column_count(rows->items); i++) {
            const char *cell = cell_text(scratch, &rows->items[r == 0 ? 0 : r - 1], i, r == 0);
            widths[i] = larger(widths[i], display_string_width(cell));
        }
        pool_free(scratch);
    }
    return widths;
}

static void add_laws(Output *output, const SweepResult *result) {
    output_add(output, "Conjectures, from ");
    output_count(output, result->law_rows, "row");
    output_add(output, " with a period:\n");
    for (size_t i = 0; i < COUNT_OF(law_order); i++) {
        const char *law = result->laws[law_order[i]];
        OUTPUT_PRINTF(output, "  %s%s", sweep_figure_name(law_order[i]), law ? " = " : ": ");
        output_styled(output, law ? STYLE_NOTICE : STYLE_PLAIN, law ? law : "no law found");
        output_byte(output, '\n');
    }
    if (result->left_out > 0) {
        output_add(output, "That leaves out ");
        output_count(output, result->left_out, "row");
        output_add(output, " where every value is 0, as when there are no moves.\n");
    }
}

static void add_closing(Output *output, const SweepResult *result) {
    report_sweep_gaps(output, result);
    if (result->is_shard) {
        OUTPUT_PRINTF(output, "This shard has %zu of %" PRId64 " rows; %s finds the laws.\n",
                      result->rows.count, result->total,
                      WORDING(pool_context(output->text.pool), "merge", NULL));
    } else if (result->sought_laws) {
        add_laws(output, result);
    }
}

static const char *latex_note(const SweepRow *row) {
    return row->message != NULL ? row->message : symmetry_words[row->symmetry].text;
}

/* The last column holds messages and any use of symmetry, if there is anything to say. */
static void add_latex_rows(Output *output, const SweepRows *rows) {
    Pool *pool = pool_new(output->text.pool);
    bool has_notes = false;
    for (size_t r = 0; r < rows->count; r++) {
        has_notes |= *latex_note(&rows->items[r]) != '\0';
    }
    LatexTable *table = latex_table_new(pool, rows->items->param_count);
    for (size_t r = 0; r <= rows->count; r++) {
        const SweepRow *row = &rows->items[r == 0 ? 0 : r - 1];
        for (size_t i = 0; i + 1 < column_count(row); i++) {
            latex_add_cell(table, cell_text(pool, row, i, r == 0), false);
        }
        if (has_notes) {
            latex_add_cell(table, r == 0 ? "note" : latex_note(row), false);
        }
        latex_end_row(table);
    }
    latex_write_table(output, table);
    pool_free(pool);
}

/* What follows the rows in text is for the author to word, so here it is a comment. */
static void add_latex(Output *output, const SweepResult *result) {
    if (result->rows.count > 0) {
        add_latex_rows(output, &result->rows);
    }
    Output closing = {.text = text_new(output->text.pool)};
    add_closing(&closing, result);
    text_string(&closing.text);
    for (char *line = closing.text.bytes.items, *end = NULL; (end = strchr(line, '\n')) != NULL;
         line = end + 1) {
        *end = '\0';
        latex_comment(output, line);
    }
    text_free(&closing.text);
}

void report_sweep(Output *output, const SweepResult *result, Format format) {
    if (format == FORMAT_JSON || format == FORMAT_LATEX) {
        (format == FORMAT_JSON ? add_json : add_latex)(output, result);
        return;
    }
    const SweepRows *rows = &result->rows;
    if (rows->count > 0) {
        const int64_t *widths =
            format == FORMAT_CSV ? NULL : measure_columns(output->text.pool, rows);
        add_line(output, rows->items, true, widths);
        for (size_t i = 0; i < rows->count; i++) {
            add_line(output, &rows->items[i], false, widths);
        }
    }
    if (format != FORMAT_CSV) {
        add_closing(output, result);
    }
}
