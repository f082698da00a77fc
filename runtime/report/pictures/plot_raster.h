/* A plot's points gathered into a grid of bounded size. Nothing is averaged, since that would hide
 * the lone exception that a picture is drawn to find. */
#ifndef GRUNDY_REPORT_PICTURES_PLOT_RASTER_H
#define GRUNDY_REPORT_PICTURES_PLOT_RASTER_H

#include "runtime/report/pictures/plot.h"
#include "runtime/report/pictures/plot_legend.h"

/* The `span` integers from `low` are shared evenly among the bins; the data ends at `high`. */
typedef struct {
    int64_t low, high;
    Wide span;
    int bins;
} Axis;

typedef struct {
    int columns, rows; /* at most; lanes come on top */
    int lane_rows;
    bool stretches; /* takes all of the columns and rows even for a few integers */
} RasterSize;

typedef struct {
    Axis x, y; /* y has no bins in a scatter plot without numbers */
    int rows;
    uint8_t *inks; /* by rows, from the bottom */
    /* In a scatter plot, each ink that is not a number has a lane above the numbers. */
    bool has_lane[INK_COUNT];
    int lane_row[INK_COUNT];
    int64_t spots[INK_COUNT]; /* how many have each ink */
    Legend legend;
    const char *note; /* how to read merged squares or the order, or NULL */
} Raster;

Raster raster_new(Pool *pool, const Plot *plot, RasterSize size);

static inline Ink raster_at(const Raster *raster, int column, int row) {
    return (Ink)raster->inks[(size_t)row * (size_t)raster->x.bins + (size_t)column];
}

/* The bin of a value from low to high. */
int axis_bin(Axis axis, int64_t value);

/* At most `most` round values along the axis; `most` is at least 2. */
Integers axis_ticks(Pool *pool, Axis axis, int most);

/* "period 12, preperiod 71 (proved)", or NULL. */
const char *plot_period_words(Pool *pool, const Plot *plot);

/* The sentence about the basis. */
const char *plot_grounds_words(Pool *pool, const Plot *plot);

#endif
