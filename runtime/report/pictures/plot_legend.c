#include "runtime/report/pictures/plot_legend.h"

Wide round_step(Wide least) {
    Wide power = 1;
    while (power * 5 < least) {
        power *= 10;
    }
    if (power >= least) {
        return power;
    }
    return power * 2 >= least ? power * 2 : power * 5;
}

const char *ink_name(Ink ink) {
    static const char *const names[INK_COUNT] = {
        [INK_N] = "N", [INK_FALSE] = "false", [INK_D] = "D",       [INK_INFINITE] = "∞",
        [INK_P] = "P", [INK_ZERO] = "0",      [INK_TRUE] = "true",
    };
    return names[ink];
}

static void name_inks(Legend *legend, const Plot *plot) {
    for (Ink ink = 0; ink < INK_COUNT; ink++) {
        legend->labels[ink] = ink_name(ink);
    }
    legend->labels[INK_NUMBER] = plot->value_name;
    legend->labels[INK_P] = "P: the player to move loses";
    legend->labels[INK_N] = "N: the player to move wins";
    legend->labels[INK_D] = "D: a draw";
    legend->labels[INK_ZERO] = plot->zero_is_losing ? "0: the player to move loses" : "0";
}

static Wide band_of(Wide width, int64_t value) {
    return floor_divide(value > 0 ? value - 1 : value, width);
}

static Ink band_ink(Bands bands, Wide band) {
    Wide level = bands.count == 1 ? PLOT_LEVELS / 2
                                  : (band - bands.first) * (PLOT_LEVELS - 1) / (bands.count - 1);
    return (Ink)(INK_LEVEL + (int)level);
}

static Bands choose_bands(Pool *pool, Legend *legend, const Plot *plot) {
    int64_t least = INT64_MAX;
    int64_t most = INT64_MIN;
    for (size_t i = 0; i < plot->points.count; i++) {
        if (plot->points.items[i].ink == INK_NUMBER) {
            least = smaller(least, plot->points.items[i].value);
            most = larger(most, plot->points.items[i].value);
        }
    }
    Bands bands = {.width = 1};
    if (least > most) {
        return bands;
    }
    while (band_of(bands.width, most) - band_of(bands.width, least) >= PLOT_LEVELS) {
        bands.width += round_step(bands.width / 10 + 1);
        bands.width -= bands.width % round_step(bands.width / 10);
    }
    bands.first = band_of(bands.width, least);
    bands.count = band_of(bands.width, most) - bands.first + 1;
    for (Wide band = bands.first; band < bands.first + bands.count; band++) {
        Wide start = band * bands.width + (band >= 0);
        Wide end = start + bands.width - 1;
        long long low = start < least ? least : (int64_t)start;
        long long high = end > most ? most : (int64_t)end;
        legend->labels[band_ink(bands, band)] = low == high
                                                    ? pool_printf(pool, "%lld", low)
                                                    : pool_printf(pool, "%lld to %lld", low, high);
    }
    return bands;
}

Legend legend_new(Pool *pool, const Plot *plot) {
    Legend legend = {0};
    name_inks(&legend, plot);
    if (plot->is_map) {
        legend.bands = choose_bands(pool, &legend, plot);
    }
    return legend;
}

Ink legend_ink(const Legend *legend, const PlotPoint *point) {
    Bands bands = legend->bands;
    return point->ink == INK_NUMBER && bands.count > 0
               ? band_ink(bands, band_of(bands.width, point->value))
               : point->ink;
}
