/* The rows of a sweep. Params are kept as JSON, so that a row read from a file is the same thing as
 * a row just computed. */
#ifndef GRUNDY_FORMATS_SWEEP_ROW_H
#define GRUNDY_FORMATS_SWEEP_ROW_H

#include "runtime/text/text.h"

typedef enum {
    SWEEP_NONE,
    SWEEP_CONJECTURED,
    SWEEP_PROVED,
    SWEEP_LIMIT,
    SWEEP_ERROR,
    SWEEP_STATUS_COUNT,
} SweepStatus;

typedef enum { SWEEP_PREPERIOD, SWEEP_PERIOD, SWEEP_SALTUS, SWEEP_FIGURE_COUNT } SweepFigure;

const char *sweep_status_name(SweepStatus status);
const char *sweep_figure_name(SweepFigure figure);

typedef struct {
    const char *name, *json;
    const char *text; /* that a JSON string stands for; NULL for any other value */
} SweepParam;

/* Whether an answer leaned on the file's symmetry. Early files do not say. */
typedef enum { SWEEP_SYMMETRY_UNUSED, SWEEP_SYMMETRY_USED, SWEEP_SYMMETRY_UNKNOWN } SweepSymmetry;

static inline SweepSymmetry sweep_symmetry_of(bool is_used) {
    return is_used ? SWEEP_SYMMETRY_USED : SWEEP_SYMMETRY_UNUSED;
}

typedef struct {
    int64_t number; /* from 1 */
    const SweepParam *params;
    size_t param_count;
    SweepStatus status;
    SweepSymmetry symmetry;
    int64_t figures[SWEEP_FIGURE_COUNT]; /* if it has a period */
    bool is_all_zero;                    /* as when there are no moves */
    const char *message;                 /* of a limit or an error; else NULL */
} SweepRow;

typedef VEC(SweepRow) SweepRows;

static inline bool sweep_has_period(const SweepRow *row) {
    return row->status == SWEEP_CONJECTURED || row->status == SWEEP_PROVED;
}

/* The members of its JSON object, without the braces. */
void sweep_row_add_json(Text *text, const SweepRow *row);

/* Puts the rows in order, and keeps one of each number. */
void sweep_rows_sort(SweepRows *rows);

#endif
