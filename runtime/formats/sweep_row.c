#include "runtime/formats/sweep_row.h"

#include <stdlib.h>

#include "runtime/formats/json_text.h"

const char *sweep_status_name(SweepStatus status) {
    static const char *const names[] = {"none", "conjectured", "proved", "limit", "error"};
    return names[status];
}

const char *sweep_figure_name(SweepFigure figure) {
    static const char *const names[] = {"preperiod", "period", "saltus"};
    return names[figure];
}

void sweep_row_add_json(Text *text, const SweepRow *row) {
    static const char *const symmetries[] = {[SWEEP_SYMMETRY_UNUSED] = "false",
                                             [SWEEP_SYMMETRY_USED] = "true",
                                             [SWEEP_SYMMETRY_UNKNOWN] = "null"};
    text_add(text, "\"params\": {");
    for (size_t i = 0; i < row->param_count; i++) {
        text_add(text, i > 0 ? ", " : "");
        text_add_json_string(text, row->params[i].name);
        text_printf(text, ": %s", row->params[i].json);
    }
    text_printf(text, "}, \"status\": \"%s\"", sweep_status_name(row->status));
    for (SweepFigure figure = 0; figure < SWEEP_FIGURE_COUNT; figure++) {
        text_printf(text, ", \"%s\": ", sweep_figure_name(figure));
        if (sweep_has_period(row)) {
            text_add_integer(text, row->figures[figure]);
        } else {
            text_add(text, "null");
        }
    }
    text_printf(text, ", \"symmetry\": %s", symmetries[row->symmetry]);
    if (row->message != NULL) {
        text_add(text, ", \"message\": ");
        text_add_json_string(text, row->message);
    }
}

/* Of two rows with one number, the one that says most comes first: an answer before a failure, and
 * then one that needs no symmetry to be true. */
static int rank_of(const SweepRow *row) {
    static const int ranks[SWEEP_STATUS_COUNT] = {[SWEEP_PROVED] = 0,
                                                  [SWEEP_CONJECTURED] = 2,
                                                  [SWEEP_NONE] = 4,
                                                  [SWEEP_LIMIT] = 20,
                                                  [SWEEP_ERROR] = 22};
    static const int doubts[] = {
        [SWEEP_SYMMETRY_UNUSED] = 0, [SWEEP_SYMMETRY_UNKNOWN] = 1, [SWEEP_SYMMETRY_USED] = 10};
    return ranks[row->status] + doubts[row->symmetry];
}

static int compare_rows(const void *left, const void *right) {
    const SweepRow *a = left;
    const SweepRow *b = right;
    if (a->number != b->number) {
        return a->number < b->number ? -1 : 1;
    }
    return rank_of(a) - rank_of(b);
}

void sweep_rows_sort(SweepRows *rows) {
    if (rows->count == 0) {
        return;
    }
    qsort(rows->items, rows->count, sizeof *rows->items, compare_rows);
    size_t kept = 1;
    for (size_t i = 1; i < rows->count; i++) {
        if (rows->items[i].number != rows->items[kept - 1].number) {
            rows->items[kept++] = rows->items[i];
        }
    }
    rows->count = kept;
}
