/* A plot in characters. */
#include <string.h>

#include "runtime/report/pictures/plot_raster.h"

enum { LINE_COLUMNS = 72, SCATTER_ROWS = 20, MAP_SQUARES = 36, TICKS = 8 };

typedef struct {
    Pool *pool;
    Output *output;
    Raster raster;
    int spot_width; /* a character is twice as tall as wide, so a map's square takes two */
    int64_t margin;
} Drawing;

static void add_ink(Output *output, Ink ink) {
    static const char *const symbols[INK_COUNT] = {
        [INK_NONE] = " ",   [INK_NUMBER] = "*", [INK_SEVERAL] = "%", [INK_MANY] = "@",
        [INK_N] = ".",      [INK_FALSE] = "-",  [INK_D] = "=",       [INK_INFINITE] = "^",
        [INK_PARTLY] = "+", [INK_ZERO] = "0",   [INK_P] = "P",       [INK_TRUE] = "#",
    };
    if (ink >= INK_LEVEL && ink < INK_NUMBER) {
        output_byte(output, (char)('a' + ink - INK_LEVEL));
    } else if (ink_is_sought(ink)) {
        output_styled(output, STYLE_BAD, symbols[ink]);
    } else {
        output_add(output, symbols[ink]);
    }
}

/* The least value in the row, or the name of its lane. */
static const char *row_label(const Drawing *drawing, int row) {
    const Raster *raster = &drawing->raster;
    for (Ink ink = 0; ink < INK_COUNT; ink++) {
        if (raster->has_lane[ink] && raster->lane_row[ink] == row) {
            return ink == INK_INFINITE ? "inf" : ink_name(ink);
        }
    }
    Wide least = raster->y.low + raster->y.span * row / larger(raster->y.bins, 1);
    return pool_printf(drawing->pool, "%lld", (long long)least);
}

static void add_row(const Drawing *drawing, int row) {
    const Raster *raster = &drawing->raster;
    OUTPUT_PRINTF(drawing->output, "%*s |", (int)drawing->margin, row_label(drawing, row));
    int64_t blanks = 0;
    for (int column = 0; column < raster->x.bins; column++) {
        Ink ink = raster_at(raster, column, row);
        blanks += drawing->spot_width;
        if (ink != INK_NONE) {
            output_spaces(drawing->output, blanks - 1);
            add_ink(drawing->output, ink);
            blanks = 0;
        }
    }
    output_byte(drawing->output, '\n');
}

static int64_t column_of(const Drawing *drawing, int64_t x) {
    return (int64_t)(axis_bin(drawing->raster.x, x) + 1) * drawing->spot_width - 1;
}

static void add_x_axis(const Drawing *drawing, const char *name) {
    Output *output = drawing->output;
    Axis axis = drawing->raster.x;
    output_spaces(output, drawing->margin + 1);
    output_byte(output, '+');
    output_repeat(output, "-", (int64_t)axis.bins * drawing->spot_width);
    output_byte(output, ' ');
    output_styled(output, STYLE_BOLD, name);
    output_byte(output, '\n');
    Integers ticks = axis_ticks(drawing->pool, axis, TICKS);
    int64_t written = -drawing->margin - 2;
    for (size_t i = 0; i < ticks.count; i++) {
        int64_t column = column_of(drawing, ticks.items[i]);
        if (column > written) {
            const char *label = pool_printf(drawing->pool, "%lld", (long long)ticks.items[i]);
            output_spaces(output, column - written);
            output_add(output, label);
            written = column + (int64_t)strlen(label);
        }
    }
    output_byte(output, '\n');
}

static void add_period(const Drawing *drawing, const Plot *plot) {
    Axis axis = drawing->raster.x;
    Wide end = (Wide)plot->period.preperiod + plot->period.period - 1;
    if (plot->period.preperiod >= axis.low && plot->period.preperiod <= axis.high) {
        int64_t first = column_of(drawing, plot->period.preperiod);
        int64_t last = column_of(drawing, end < axis.high ? (int64_t)end : axis.high);
        output_spaces(drawing->output, drawing->margin + 2 + first);
        output_repeat(drawing->output, "~", last - first + 1);
        output_byte(drawing->output, '\n');
    }
    OUTPUT_PRINTF(drawing->output, "  ~  %s\n", plot_period_words(drawing->pool, plot));
}

void plot_text(Pool *pool, Output *output, const Plot *plot) {
    RasterSize size = plot->is_map ? (RasterSize){MAP_SQUARES, MAP_SQUARES, 1, false}
                                   : (RasterSize){LINE_COLUMNS, SCATTER_ROWS, 1, false};
    Drawing drawing = {pool, output, raster_new(pool, plot, size), 1, 0};
    const Raster *raster = &drawing.raster;
    drawing.spot_width = raster->x.bins * 2 <= LINE_COLUMNS ? 2 : 1;
    for (int row = 0; row < raster->rows; row++) {
        drawing.margin = larger(drawing.margin, (int64_t)strlen(row_label(&drawing, row)));
    }
    output_styled(output, STYLE_BOLD, plot->title);
    output_add(output, "\n\n");
    output_styled(output, STYLE_BOLD, plot->y_name);
    output_byte(output, '\n');
    for (int row = raster->rows - 1; row >= 0; row--) {
        add_row(&drawing, row);
    }
    add_x_axis(&drawing, plot->x_name);
    if (plot->period.status != PERIOD_NONE) {
        add_period(&drawing, plot);
    }
    for (Ink ink = INK_LEVEL; ink < INK_COUNT; ink++) {
        if (raster->spots[ink] > 0) {
            output_add(output, "  ");
            add_ink(output, ink);
            OUTPUT_PRINTF(output, "  %s\n", raster->legend.labels[ink]);
        }
    }
    if (raster->note != NULL) {
        OUTPUT_PRINTF(output, "%s\n", raster->note);
    }
    output_byte(output, '\n');
    report_grounds(output, plot->grounds);
}
