/* A plot laid out on a canvas. The sizes below keep the spots few enough for 2 MB of SVG. */
#include <string.h>

#include "runtime/report/pictures/canvas.h"
#include "runtime/report/pictures/plot_raster.h"
#include "runtime/text/display.h"

enum {
    SCATTER_WIDTH = 720,
    SCATTER_HEIGHT = 348,
    LANE_HEIGHT = 48,
    MAP_SQUARES = 504,
    LEAST_MAP_SIDE = 440,
    TOP = 64,
    BOTTOM = 84,
    LEGEND_GAP = 24,
    LEGEND_LINE = 22,
    LETTER_WIDTH = 8, /* generous, for the 13-pixel type */
    TITLE_LETTER_WIDTH = 11,
    LONGEST_TEXT = 120,
    FEW_SPOTS = 4000, /* so few can be drawn larger than life without hiding much */
};

/* The levels are ColorBrewer's YlGnBu, which darkens steadily; the rest is mostly Okabe and Ito's
 * palette for colour-blind readers. */
static const uint32_t level_colours[PLOT_LEVELS] = {0xedf8b1, 0xc7e9b4, 0x7fcdbb, 0x41b6c4,
                                                    0x1d91c0, 0x225ea8, 0x253494};
static const uint32_t ink_colours[INK_COUNT] = {
    [INK_NUMBER] = 0x0072b2,   [INK_SEVERAL] = 0x0072b2, [INK_MANY] = 0x08254f,
    [INK_N] = 0xa9d3ee,        [INK_FALSE] = 0xa9d3ee,   [INK_D] = 0x000000,
    [INK_INFINITE] = 0x000000, [INK_PARTLY] = 0xf2b263,  [INK_ZERO] = 0xd55e00,
    [INK_P] = 0xd55e00,        [INK_TRUE] = 0xd55e00,
};
static const uint32_t axis_colour = 0x444444;
static const uint32_t thin_colour = 0x56b4e9;
static const uint32_t preperiod_colour = 0xe8e8e8;
static const uint32_t period_colour = 0xf7ef9a;

typedef struct {
    Pool *pool;
    const Painter *painter;
    Canvas *canvas;
    const Plot *plot;
    Raster raster;
    int across, up;          /* the size of a spot in pixels */
    int left, width, height; /* of the frame */
    int legend_lines;
} Picture;

static uint32_t colour_of(const Picture *picture, Ink ink) {
    if (ink == INK_NUMBER && picture->raster.spots[INK_MANY] > 0) {
        return thin_colour;
    }
    return ink < INK_NUMBER ? level_colours[ink - INK_LEVEL] : ink_colours[ink];
}

/* Any bytes, as text that a painter can take: cut if long, and without what XML forbids. */
static const char *harmless(Pool *pool, const char *string) {
    Text whole = text_new(pool);
    display_add(&whole, string, strlen(string));
    Text text = text_new(pool);
    size_t at = 0;
    for (int count = 0; at < whole.bytes.count && count < LONGEST_TEXT; count++) {
        uint32_t code = 0;
        at += utf8_decode(whole.bytes.items + at, whole.bytes.count - at, &code);
        text_add_character(&text, code == 0xFFFE || code == 0xFFFF ? UTF8_INVALID : code);
    }
    text_add(&text, at < whole.bytes.count ? "…" : "");
    return text_string(&text);
}

static void add_text(const Picture *picture, int x, int y, Lettering lettering,
                     const char *string) {
    picture->painter->write(picture->canvas, x, y, lettering, harmless(picture->pool, string));
}

static void add_box(const Picture *picture, int x, int y, int width, int height, uint32_t colour) {
    picture->painter->fill(picture->canvas, (Rectangle){x, y, width, height}, colour);
}

static int letters_in(const char *string) {
    return (int)smaller(display_string_width(string), (int64_t)2 * LONGEST_TEXT);
}

static const char *number_text(const Picture *picture, int64_t number) {
    return pool_printf(picture->pool, "%lld", (long long)number);
}

static int longest_number(const Picture *picture, Axis axis) {
    return (int)larger(letters_in(number_text(picture, axis.low)),
                       letters_in(number_text(picture, axis.high)));
}

static int x_of(const Picture *picture, int64_t x) {
    return picture->left + axis_bin(picture->raster.x, x) * picture->across + picture->across / 2;
}

static int y_of_row(const Picture *picture, int row) {
    return TOP + picture->height - 1 - row * picture->up - picture->up / 2;
}

static void add_y_tick(const Picture *picture, int row, const char *label) {
    int y = y_of_row(picture, row);
    add_box(picture, picture->left - 9, y, 5, 1, axis_colour);
    add_text(picture, picture->left - 12, y + 5, (Lettering){.anchor = ANCHOR_END}, label);
}

static void add_axes(const Picture *picture) {
    const Raster *raster = &picture->raster;
    const Lettering centred = {.anchor = ANCHOR_MIDDLE};
    int bottom = TOP + picture->height;
    add_box(picture, picture->left - 5, TOP, 1, picture->height + 5, axis_colour);
    add_box(picture, picture->left - 5, bottom + 4, picture->width + 5, 1, axis_colour);
    int room = picture->width / (LETTER_WIDTH * (longest_number(picture, raster->x) + 3));
    Integers ticks = axis_ticks(picture->pool, raster->x, (int)larger(2, smaller(room, 11)));
    for (size_t i = 0; i < ticks.count; i++) {
        int x = x_of(picture, ticks.items[i]);
        add_box(picture, x, bottom + 4, 1, 5, axis_colour);
        add_text(picture, x, bottom + 23, centred, number_text(picture, ticks.items[i]));
    }
    ticks = axis_ticks(picture->pool, raster->y, 11);
    for (size_t i = 0; i < ticks.count; i++) {
        add_y_tick(picture, axis_bin(raster->y, ticks.items[i]),
                   number_text(picture, ticks.items[i]));
    }
    for (Ink ink = 0; ink < INK_COUNT; ink++) {
        if (raster->has_lane[ink]) {
            add_y_tick(picture, raster->lane_row[ink], ink_name(ink));
        }
    }
    add_text(picture, picture->left + picture->width / 2, bottom + 44, centred,
             picture->plot->x_name);
    add_text(picture, 22, TOP + picture->height / 2,
             (Lettering){ANCHOR_MIDDLE, .reads_upwards = true}, picture->plot->y_name);
}

/* In tenths of a spot. */
static int mark_size(const Picture *picture, Ink ink) {
    const Raster *raster = &picture->raster;
    bool is_few = raster->spots[ink] <= FEW_SPOTS;
    if (picture->plot->is_map) {
        return is_few && ink_is_sought(ink) && picture->across == 1 ? 20 : 10;
    }
    if (picture->plot->points.count <= FEW_SPOTS / 4) {
        return picture->plot->points.count <= FEW_SPOTS / 16 ? 50 : 35;
    }
    return is_few ? 30 : 16;
}

static Marks marks_of(const Picture *picture, Ink ink) {
    const Raster *raster = &picture->raster;
    Marks marks = {colour_of(picture, ink), .tenths = mark_size(picture, ink)};
    for (int row = 0; row < raster->rows; row++) {
        for (int column = 0; column < raster->x.bins; column++) {
            SpotRun run = {row, column, 0};
            for (; column < raster->x.bins && raster_at(raster, column, row) == ink; column++) {
                run.count++;
            }
            if (run.count > 0) {
                VEC_PUSH(picture->pool, &marks.runs, run);
            }
        }
    }
    return marks;
}

static void add_spots(const Picture *picture) {
    Marks marks[INK_COUNT];
    size_t count = 0;
    for (Ink ink = INK_LEVEL; ink < INK_COUNT; ink++) {
        if (picture->raster.spots[ink] > 0) {
            marks[count++] = marks_of(picture, ink);
        }
    }
    SpotGrid grid = {picture->left, TOP + picture->height, picture->across, picture->up,
                     picture->plot->is_map};
    picture->painter->mark(picture->canvas, grid, marks, count);
}

static void add_legend_line(Picture *picture, uint32_t colour, const char *label) {
    int x = picture->left + picture->width + LEGEND_GAP;
    int y = TOP + LEGEND_LINE * picture->legend_lines++;
    add_box(picture, x, y, 14, 14, colour);
    add_text(picture, x + 20, y + 12, (Lettering){0}, label);
}

/* Shades the indices from `first` up to but not including `end`, if any is in the picture. */
static void add_band(Picture *picture, Wide first, Wide end, uint32_t colour, const char *label) {
    Axis axis = picture->raster.x;
    first = first < axis.low ? 0 : first - axis.low;
    end = end - axis.low > axis.span ? axis.span : end - axis.low;
    if (first < end) {
        int from = (int)(first * picture->width / axis.span);
        int to = (int)(end * picture->width / axis.span);
        add_box(picture, picture->left + from, TOP, (int)larger(to - from, 2), picture->height,
                colour);
        add_legend_line(picture, colour, label);
    }
}

static void add_legend(Picture *picture) {
    const Plot *plot = picture->plot;
    for (Ink ink = INK_COUNT - 1; ink >= INK_LEVEL; ink--) {
        if (picture->raster.spots[ink] > 0 && ink != INK_ZERO) {
            add_legend_line(picture, colour_of(picture, ink), picture->raster.legend.labels[ink]);
        }
    }
    if (picture->raster.spots[INK_ZERO] > 0) {
        add_legend_line(picture, colour_of(picture, INK_ZERO),
                        picture->raster.legend.labels[INK_ZERO]);
    }
    if (plot->period.status != PERIOD_NONE) {
        Wide start = plot->period.preperiod;
        add_band(picture, picture->raster.x.low, start, preperiod_colour, "preperiod");
        add_band(picture, start, start + plot->period.period, period_colour, "first period");
    }
}

static Picture lay_out(Canvas *canvas, const Painter *painter, const Plot *plot) {
    RasterSize size = plot->is_map ? (RasterSize){MAP_SQUARES, MAP_SQUARES, 0, false}
                                   : (RasterSize){SCATTER_WIDTH, SCATTER_HEIGHT, LANE_HEIGHT, true};
    Picture picture = {canvas->pool, painter, canvas, plot, raster_new(canvas->pool, plot, size),
                       .across = 1,  .up = 1};
    const Raster *raster = &picture.raster;
    if (plot->is_map) {
        picture.across = (LEAST_MAP_SIDE + raster->x.bins - 1) / raster->x.bins;
        picture.up = (LEAST_MAP_SIDE + raster->rows - 1) / raster->rows;
    }
    picture.left = 44 + LETTER_WIDTH * (int)larger(longest_number(&picture, raster->y), 4);
    picture.width = raster->x.bins * picture.across;
    picture.height = raster->rows * picture.up;
    return picture;
}

static int page_width(const Picture *picture) {
    int64_t letters = letters_in("first period");
    for (Ink ink = INK_LEVEL; ink < INK_COUNT; ink++) {
        if (picture->raster.spots[ink] > 0) {
            letters = larger(letters, letters_in(picture->raster.legend.labels[ink]));
        }
    }
    return picture->left +
           (int)larger(picture->width + LEGEND_GAP + 20 + letters * LETTER_WIDTH,
                       (int64_t)letters_in(picture->plot->title) * TITLE_LETTER_WIDTH);
}

void plot_draw(Pool *parent, Output *output, const Plot *plot, Format format) {
    Pool *pool = pool_new(parent);
    Canvas canvas = {pool, {.text = text_new(pool)}};
    Picture picture = lay_out(&canvas, format == FORMAT_PDF ? &pdf_painter : &svg_painter, plot);
    int width = page_width(&picture);
    int height = TOP + picture.height + BOTTOM;
    add_box(&picture, 0, 0, width, height, 0xffffff);
    add_text(&picture, picture.left, 28, (Lettering){.size = 17, .is_bold = true}, plot->title);
    const char *subtitle =
        picture.raster.note != NULL ? picture.raster.note : plot_period_words(pool, plot);
    if (subtitle != NULL) {
        add_text(&picture, picture.left, 49, (Lettering){0}, subtitle);
    }
    add_legend(&picture);
    add_spots(&picture);
    add_axes(&picture);
    add_text(&picture, picture.left, height - 14, (Lettering){.size = 11, .colour = 0x555555},
             plot_grounds_words(pool, plot));
    picture.painter->finish(&canvas, output, width, height, harmless(pool, plot->title));
    pool_free(pool);
}
