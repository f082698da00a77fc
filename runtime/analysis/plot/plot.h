/* What a picture of a table shows: a scatter plot for one variable, a map for two. */
#ifndef GRUNDY_ANALYSIS_PLOT_PLOT_H
#define GRUNDY_ANALYSIS_PLOT_PLOT_H

#include "runtime/analysis/table/rows.h"

enum { PLOT_LEVELS = 7 };

/* What a spot of the picture can show. Later inks are drawn over earlier ones. */
typedef enum {
    INK_NONE,
    INK_LEVEL, /* the first of a map's ranges of numbers */
    INK_NUMBER = INK_LEVEL + PLOT_LEVELS,
    INK_SEVERAL, /* numbers that share a spot of a scatter plot */
    INK_MANY,
    INK_N,
    INK_FALSE,
    INK_D,
    INK_INFINITE,
    INK_PARTLY, /* a square of a map where a common sought ink meets others */
    INK_ZERO,
    INK_P,
    INK_TRUE,
    INK_COUNT,
} Ink;

/* The points that a reader looks for first. */
static inline bool ink_is_sought(Ink ink) {
    return ink >= INK_ZERO;
}

typedef struct {
    int64_t x, y; /* y is the second variable of a map */
    int64_t value;
    Ink ink; /* INK_NUMBER or INK_ZERO if it has a value */
} PlotPoint;

typedef VEC(PlotPoint) PlotPoints;

typedef struct {
    const char *title;
    const char *x_name, *y_name, *value_name;
    bool is_map;
    bool zero_is_losing;
    PlotPoints points; /* at least one */
    PeriodReport period;
    Grounds grounds;
    int64_t stopped_at; /* see rows_stopped_at */
} Plot;

typedef struct {
    RowsRequest rows;
    const char *query_text; /* for the title; NULL without a query */
    bool names_params;      /* in the title */
    bool is_for_terminal;   /* so a picture with no bound stays smaller */
} PlotRequest;

Plot plot_gather(Study *study, PlotRequest request);

#endif
