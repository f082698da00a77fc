/* What a picture of a table shows: a map for two variables, and otherwise a scatter plot. */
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
    union {
        int64_t value;
        const List *set; /* of an ∞ */
    };
    Ink ink; /* INK_NUMBER or INK_ZERO if it has a value */
} PlotPoint;

typedef VEC(PlotPoint) PlotPoints;

typedef struct {
    Value value;
    const char *name;
} PlotParam;

/* Where a point comes from. */
typedef struct {
    Value subject;     /* before it was solved */
    Value *keys;       /* NULL unless of a query whose variables are not the axes */
    PlotParam *params; /* those that the query sets */
    size_t param_count;
} PlotOrigin;

typedef VEC(PlotOrigin) PlotOrigins;

typedef struct {
    const char *title;
    /* NULL if the variables are the axes. Else x counts the points, and this says what they are. */
    const char *order;
    const char *x_name, *y_name, *value_name;
    bool is_map;
    bool zero_is_losing;
    PlotPoints points;   /* at least one */
    const char *kind;    /* whose fields are the axes, if any's are */
    PlotOrigins origins; /* without such a kind, one for each point if they were asked for */
    Heading heading;
    PeriodReport period;
    Grounds grounds;
    int64_t stopped_at; /* see rows_stopped_at */
} Plot;

typedef struct {
    RowsRequest rows;
    const char *query_text; /* for the title; NULL without a query */
    bool names_params;      /* in the title */
    bool is_for_terminal;   /* so a picture with no bound stays smaller */
    bool wants_origins;
} PlotRequest;

Plot plot_gather(Study *study, PlotRequest request);

#endif
