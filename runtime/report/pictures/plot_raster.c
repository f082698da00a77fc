#include "runtime/report/pictures/plot_raster.h"

enum {
    SEVERAL = 3, /* points on one spot */
    MANY = 10,
    RARE_SHARE = 8, /* a sought ink is rare if it cannot cover more than one square in this many */
};

typedef struct {
    int64_t low, high;
} Extent;

static void extend(Extent *extent, int64_t value) {
    *extent = (Extent){smaller(extent->low, value), larger(extent->high, value)};
}

/* Unless stretched, every bin holds equally many integers, or false stripes would appear. */
static Axis axis_new(Extent extent, int most_bins, bool stretches) {
    if (extent.low > extent.high) {
        return (Axis){.span = 1};
    }
    Axis axis = {extent.low, extent.high, (Wide)extent.high - extent.low + 1, most_bins};
    if (!stretches) {
        Wide step = (axis.span + most_bins - 1) / most_bins;
        axis.bins = (int)((axis.span + step - 1) / step);
        axis.span = step * axis.bins;
    }
    return axis;
}

int axis_bin(Axis axis, int64_t value) {
    return (int)((((Wide)value - axis.low) * 2 + 1) * axis.bins / (axis.span * 2));
}

Integers axis_ticks(Pool *pool, Axis axis, int most) {
    Integers ticks = {0};
    Wide step = round_step(((Wide)axis.high - axis.low + most - 2) / (most - 1));
    Wide first = -floor_divide(-(Wide)axis.low, step) * step;
    for (Wide tick = first; axis.bins > 0 && tick <= axis.high; tick += step) {
        VEC_PUSH(pool, &ticks, (int64_t)tick);
    }
    if (axis.bins > 0 && ticks.count == 0) {
        VEC_PUSH(pool, &ticks, axis.low);
    }
    return ticks;
}

static size_t spot_count(const Raster *raster) {
    return (size_t)raster->rows * (size_t)raster->x.bins;
}

static size_t spot_of(const Raster *raster, int64_t x, int row) {
    return (size_t)row * (size_t)raster->x.bins + (size_t)axis_bin(raster->x, x);
}

static void shade_crowds(Pool *pool, Raster *raster, const uint8_t *crowds) {
    bool is_crowded = false;
    for (size_t spot = 0; spot < spot_count(raster); spot++) {
        is_crowded |= crowds[spot] >= MANY;
    }
    if (!is_crowded) {
        return;
    }
    for (size_t spot = 0; spot < spot_count(raster); spot++) {
        if (raster->inks[spot] == INK_NUMBER && crowds[spot] >= SEVERAL) {
            raster->inks[spot] = crowds[spot] >= MANY ? INK_MANY : INK_SEVERAL;
        }
    }
    raster->legend.labels[INK_NUMBER] = pool_printf(pool, "under %d points on a spot", SEVERAL);
    raster->legend.labels[INK_SEVERAL] = pool_printf(pool, "%d to %d points", SEVERAL, MANY - 1);
    raster->legend.labels[INK_MANY] = pool_printf(pool, "%d points or more", MANY);
}

static void fill_scatter(Pool *pool, Raster *raster, const Plot *plot) {
    uint8_t *crowds = POOL_ARRAY(pool, uint8_t, spot_count(raster));
    for (size_t i = 0; i < plot->points.count; i++) {
        const PlotPoint *point = &plot->points.items[i];
        int row = point_has_value(point) ? axis_bin(raster->y, point->value)
                                         : raster->lane_row[point->ink];
        size_t spot = spot_of(raster, point->x, row);
        raster->inks[spot] = (uint8_t)larger(raster->inks[spot], point->ink);
        crowds[spot] += point->ink == INK_NUMBER && crowds[spot] < MANY;
        context_spend(pool_context(pool), 3);
    }
    shade_crowds(pool, raster, crowds);
    pool_release(pool, crowds);
}

/* The rarer of two inks takes the square. A sought ink is never lost, but where it is common it
 * would flood the picture, so there the square is marked as mixed. */
static Ink merge(Ink old, Ink ink, const int64_t *counts, int64_t squares) {
    if (old == INK_NONE || old == ink || old == INK_PARTLY) {
        return old == INK_NONE ? ink : old;
    }
    Ink later = old > ink ? old : ink;
    if (ink_is_sought(later)) {
        return counts[later] * RARE_SHARE <= squares ? later : INK_PARTLY;
    }
    return counts[ink] < counts[old] ? ink : old;
}

static void fill_map(Pool *pool, Raster *raster, const Plot *plot) {
    int64_t counts[INK_COUNT] = {0};
    for (size_t i = 0; i < plot->points.count; i++) {
        HEED_LIMITS(pool_context(pool), i);
        counts[legend_ink(&raster->legend, &plot->points.items[i])]++;
    }
    for (size_t i = 0; i < plot->points.count; i++) {
        const PlotPoint *point = &plot->points.items[i];
        uint8_t *spot = &raster->inks[spot_of(raster, point->x, axis_bin(raster->y, point->y))];
        *spot = (uint8_t)merge(*spot, legend_ink(&raster->legend, point), counts,
                               (int64_t)spot_count(raster));
        context_spend(pool_context(pool), 5);
    }
    Ink sought = counts[INK_P] > 0 ? INK_P : INK_ZERO;
    raster->legend.labels[INK_PARTLY] =
        pool_printf(pool, "partly %s", ink_name(counts[sought] > 0 ? sought : INK_TRUE));
    unsigned long long across = (uint64_t)(raster->x.span / raster->x.bins);
    unsigned long long up = (uint64_t)(raster->y.span / raster->y.bins);
    if (across > 1 || up > 1) {
        raster->note = pool_printf(
            pool, "A square covers %llu by %llu points, and shows the rarest kind.", across, up);
    }
}

Raster raster_new(Pool *pool, const Plot *plot, RasterSize size) {
    Raster raster = {.note = plot->order};
    Extent across = {INT64_MAX, INT64_MIN};
    Extent up = across;
    for (size_t i = 0; i < plot->points.count; i++) {
        const PlotPoint *point = &plot->points.items[i];
        HEED_LIMITS(pool_context(pool), i);
        extend(&across, point->x);
        if (plot->is_map || point_has_value(point)) {
            extend(&up, plot->is_map ? point->y : point->value);
        } else {
            raster.has_lane[point->ink] = true;
        }
    }
    raster.x = axis_new(across, size.columns, size.stretches);
    raster.y = axis_new(up, size.rows, size.stretches);
    raster.rows = raster.y.bins;
    for (Ink ink = 0; ink < INK_COUNT; ink++) {
        raster.lane_row[ink] = raster.rows + size.lane_rows / 2;
        raster.rows += raster.has_lane[ink] ? size.lane_rows : 0;
    }
    raster.inks = POOL_ARRAY(pool, uint8_t, spot_count(&raster));
    raster.legend = legend_new(pool, plot);
    if (plot->is_map) {
        fill_map(pool, &raster, plot);
    } else {
        fill_scatter(pool, &raster, plot);
    }
    for (size_t spot = 0; spot < spot_count(&raster); spot++) {
        raster.spots[raster.inks[spot]]++;
    }
    return raster;
}

const char *plot_period_words(Pool *pool, const Plot *plot) {
    const PeriodReport *report = &plot->period;
    if (report->status == PERIOD_NONE) {
        return NULL;
    }
    return pool_printf(
        pool, "period %lld%s, preperiod %lld (%s)", (long long)report->period,
        report->saltus == 0 ? "" : pool_printf(pool, ", saltus %lld", (long long)report->saltus),
        (long long)report->preperiod, report->status == PERIOD_PROVED ? "proved" : "conjectured");
}

const char *plot_grounds_words(Pool *pool, const Plot *plot) {
    Output basis = {.text = text_new(pool)};
    report_grounds(&basis, plot->grounds);
    basis.text.bytes.count--; /* the line break */
    return text_string(&basis.text);
}
