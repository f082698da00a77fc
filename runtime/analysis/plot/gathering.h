/* A plot's points, as they are worked out. */
#ifndef GRUNDY_ANALYSIS_PLOT_GATHERING_H
#define GRUNDY_ANALYSIS_PLOT_GATHERING_H

#include "runtime/analysis/plot/plot.h"

typedef struct {
    Rows rows;
    const char *order; /* see Plot */
    bool wants_origins;
    Arena *arena; /* for what the points and their origins point to */
    PlotPoints points;
    PlotOrigins origins;
} Gathering;

/* A Task that takes every row. It sets an order if the variables are not one or two numbers. */
void gather_rows(void *data);

/* Takes one position, in place of a row. */
void gather_position(Gathering *gathering, Position position);

/* Frees the points, and leaves it ready for others. */
void gathering_clear(Gathering *gathering);

#endif
