#include "runtime/report/answers/sweep.h"

#include <inttypes.h>

#include "runtime/base/integers.h"
#include "runtime/report/json.h"
#include "runtime/text/display.h"

enum { MOST_GAPS_NAMED = 20 };

static const struct {
    const char *json, *csv, *text;
} symmetry_words[] = {
    [SWEEP_SYMMETRY_UNUSED] = {"false", "false", ""},
    [SWEEP_SYMMETRY_USED] = {"true", "true", "using the file's symmetry"},
    [SWEEP_SYMMETRY_UNKNOWN] = {"null", "", "use of symmetry not recorded"},
};

static const SweepFigure law_order[] = {SWEEP_PERIOD, SWEEP_PREPERIOD, SWEEP_SALTUS};

const char *sweep_status_name(SweepStatus status) {
    static const char *const names[] = {"none", "conjectured", "proved", "limit", "error"};
    return names[status];
}

const char *sweep_figure_name(SweepFigure figure) {
    static const char *const names[] = {"preperiod", "period", "saltus"};
    return names[figure];
}

void report_sweep_row_json(Output *output, const SweepRow *row) {
    json_key(output, "params");
    output_byte(output, '{');
    for (size_t i = 0; i < row->param_count; i++) {
        json_key(output, row->params[i].name);
        output_add(output, row->params[i].json);
    }
    output_byte(output, '}');
    json_string_member(output, "status", sweep_status_name(row->status));
    for (SweepFigure figure = 0; figure < SWEEP_FIGURE_COUNT; figure++) {
        json_optional_member(output, sweep_figure_name(figure), sweep_has_period(row),
                             row->figures[figure]);
    }
    json_key(output, "symmetry");
    output_add(output, symmetry_words[row->symmetry].json);
    if (row->message != NULL) {
        json_string_member(output, "message", row->message);
    }
}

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
        report_sweep_row_json(output, &result->rows.items[i]);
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
    output_add(output, "]}\n");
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

void report_sweep(Output *output, const SweepResult *result, Format format) {
    if (format == FORMAT_JSON) {
        add_json(output, result);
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
    if (format == FORMAT_CSV) {
        return;
    }
    report_sweep_gaps(output, result);
    if (result->is_shard) {
        OUTPUT_PRINTF(output, "This shard has %zu of %" PRId64 " rows; --merge finds the laws.\n",
                      rows->count, result->total);
    } else if (result->sought_laws) {
        add_laws(output, result);
    }
}
