/* The inks of a plot's points, and what they mean. */
#ifndef GRUNDY_REPORT_PICTURES_PLOT_LEGEND_H
#define GRUNDY_REPORT_PICTURES_PLOT_LEGEND_H

#include "runtime/analysis/plot/plot.h"
#include "runtime/base/integers.h"

/* Bands of equal width: 1..width is band 0 and -width..-1 is band -1, so none mixes signs. */
typedef struct {
    Wide width, first, count;
} Bands;

typedef struct {
    Bands bands; /* none in a scatter plot */
    const char *labels[INK_COUNT];
} Legend;

Legend legend_new(Pool *pool, const Plot *plot);

/* In a map, a number has the ink of its band. */
Ink legend_ink(const Legend *legend, const PlotPoint *point);

static inline bool point_has_value(const PlotPoint *point) {
    return point->ink == INK_NUMBER || point->ink == INK_ZERO;
}

/* "P", "∞": the name of an ink that is not a number. */
const char *ink_name(Ink ink);

/* The least of 1, 2, 5, 10, 20, ... that is at least `least`. */
Wide round_step(Wide least);

#endif
