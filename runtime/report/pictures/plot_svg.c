/* A plot as SVG. Each ink is one path of horizontal runs, which costs about seven bytes a spot at
 * worst; the sizes below keep the spots few enough for 2 MB. */
#include <string.h>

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
static const char *const level_colours[PLOT_LEVELS] = {"#edf8b1", "#c7e9b4", "#7fcdbb", "#41b6c4",
                                                       "#1d91c0", "#225ea8", "#253494"};
static const char *const ink_colours[INK_COUNT] = {
    [INK_NUMBER] = "#0072b2",   [INK_SEVERAL] = "#0072b2", [INK_MANY] = "#08254f",
    [INK_N] = "#a9d3ee",        [INK_FALSE] = "#a9d3ee",   [INK_D] = "#000000",
    [INK_INFINITE] = "#000000", [INK_PARTLY] = "#f2b263",  [INK_ZERO] = "#d55e00",
    [INK_P] = "#d55e00",        [INK_TRUE] = "#d55e00",
};
static const char thin_colour[] = "#56b4e9";
static const char preperiod_colour[] = "#e8e8e8";
static const char period_colour[] = "#f7ef9a";

typedef struct {
    Pool *pool;
    Output *output;
    const Plot *plot;
    Raster raster;
    int across, up;          /* the size of a spot in pixels */
    int left, width, height; /* of the frame */
    int legend_lines;
} Picture;

static const char *colour_of(const Picture *picture, Ink ink) {
    if (ink == INK_NUMBER && picture->raster.spots[INK_MANY] > 0) {
        return thin_colour;
    }
    return ink < INK_NUMBER ? level_colours[ink - INK_LEVEL] : ink_colours[ink];
}

/* Any bytes, as XML character data. */
static void add_escaped(const Picture *picture, const char *string) {
    Text text = text_new(picture->pool);
    display_add(&text, string, strlen(string));
    size_t at = 0;
    for (int count = 0; at < text.bytes.count && count < LONGEST_TEXT; count++) {
        uint32_t code = 0;
        at += utf8_decode(text.bytes.items + at, text.bytes.count - at, &code);
        if (code == '<' || code == '>' || code == '&') {
            OUTPUT_PRINTF(picture->output, "&#%u;", code);
        } else {
            bool is_forbidden = code == 0xFFFE || code == 0xFFFF;
            text_add_character(&picture->output->text, is_forbidden ? UTF8_INVALID : code);
        }
    }
    output_add(picture->output, at < text.bytes.count ? "…" : "");
    text_free(&text);
}

static void add_text(const Picture *picture, int x, int y, const char *attributes,
                     const char *string) {
    OUTPUT_PRINTF(picture->output, "<text x=\"%d\" y=\"%d\"%s>", x, y, attributes);
    add_escaped(picture, string);
    output_add(picture->output, "</text>\n");
}

static void add_box(const Picture *picture, int x, int y, int width, int height,
                    const char *colour) {
    OUTPUT_PRINTF(picture->output,
                  "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\"/>\n", x, y, width,
                  height, colour);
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
    add_box(picture, picture->left - 9, y, 5, 1, "#444");
    add_text(picture, picture->left - 12, y + 5, " text-anchor=\"end\"", label);
}

static void add_axes(const Picture *picture) {
    const Raster *raster = &picture->raster;
    int bottom = TOP + picture->height;
    add_box(picture, picture->left - 5, TOP, 1, picture->height + 5, "#444");
    add_box(picture, picture->left - 5, bottom + 4, picture->width + 5, 1, "#444");
    int room = picture->width / (LETTER_WIDTH * (longest_number(picture, raster->x) + 3));
    Integers ticks = axis_ticks(picture->pool, raster->x, (int)larger(2, smaller(room, 11)));
    for (size_t i = 0; i < ticks.count; i++) {
        int x = x_of(picture, ticks.items[i]);
        add_box(picture, x, bottom + 4, 1, 5, "#444");
        add_text(picture, x, bottom + 23, " text-anchor=\"middle\"",
                 number_text(picture, ticks.items[i]));
    }
    ticks = axis_ticks(picture->pool, raster->y, 11);
    for (size_t i = 0; i < ticks.count; i++) {
        add_y_tick(picture, axis_bin(raster->y, ticks.items[i]),
                   number_text(picture, ticks.items[i]));
    }
    for (Ink ink = 0; ink < INK_COUNT; ink++) {
        if (raster->has_lane[ink]) {
            add_y_tick(picture, raster->lane_row[ink], raster_lane_name(ink));
        }
    }
    add_text(picture, picture->left + picture->width / 2, bottom + 44, " text-anchor=\"middle\"",
             picture->plot->x_name);
    add_text(picture, -(TOP + picture->height / 2), 22,
             " text-anchor=\"middle\" transform=\"rotate(-90)\"", picture->plot->y_name);
}

/* In spots. */
static double pen_width(const Picture *picture, Ink ink) {
    const Raster *raster = &picture->raster;
    bool is_few = raster->spots[ink] <= FEW_SPOTS;
    if (picture->plot->is_map) {
        return is_few && ink_is_sought(ink) && picture->across == 1 ? 2 : 1;
    }
    if (picture->plot->points.count <= FEW_SPOTS / 4) {
        return picture->plot->points.count <= FEW_SPOTS / 16 ? 5 : 3.5;
    }
    return is_few ? 3 : 1.6;
}

/* A run of dots is a line from the middle of the first to that of the last. A run of squares goes
 * from edge to edge, since some renderers drop a line of no length unless its caps are round. */
static void add_ink(const Picture *picture, Ink ink) {
    const Raster *raster = &picture->raster;
    Output *output = picture->output;
    int edges = picture->plot->is_map ? 1 : 0;
    double width = pen_width(picture, ink);
    const char *map_cap = width > 1 ? "square" : "butt";
    OUTPUT_PRINTF(output, "<path stroke=\"%s\" stroke-width=\"%g\" stroke-linecap=\"%s\" d=\"",
                  colour_of(picture, ink), width, edges ? map_cap : "round");
    for (int row = 0; row < raster->rows; row++) {
        int pen = -1;
        for (int column = 0; column < raster->x.bins; column++) {
            if (raster_at(raster, column, row) != ink) {
                continue;
            }
            int start = column;
            while (column + 1 < raster->x.bins && raster_at(raster, column + 1, row) == ink) {
                column++;
            }
            if (pen < 0) {
                OUTPUT_PRINTF(output, "\nM%d %dh%d", start, row, column + edges - start);
            } else {
                OUTPUT_PRINTF(output, "m%d 0h%d", start - pen, column + edges - start);
            }
            pen = column + edges;
        }
    }
    output_add(output, "\"/>\n");
}

static void add_spots(const Picture *picture) {
    OUTPUT_PRINTF(picture->output,
                  "<g id=\"points\" fill=\"none\" transform=\"translate(%d %d) scale(%d -%d) %s>\n",
                  picture->left, TOP + picture->height, picture->across, picture->up,
                  picture->plot->is_map ? "translate(0 .5)\" shape-rendering=\"crispEdges\""
                                        : "translate(.5 .5)\"");
    for (Ink ink = INK_LEVEL; ink < INK_COUNT; ink++) {
        if (picture->raster.spots[ink] > 0) {
            add_ink(picture, ink);
        }
    }
    output_add(picture->output, "</g>\n");
}

static void add_legend_line(Picture *picture, const char *colour, const char *label) {
    int x = picture->left + picture->width + LEGEND_GAP;
    int y = TOP + LEGEND_LINE * picture->legend_lines++;
    add_box(picture, x, y, 14, 14, colour);
    add_text(picture, x + 20, y + 12, "", label);
}

/* Shades the indices from `first` up to but not including `end`, if any is in the picture. */
static void add_band(Picture *picture, Wide first, Wide end, const char *colour,
                     const char *label) {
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
    output_add(picture->output, "<g id=\"legend\">\n");
    for (Ink ink = INK_COUNT - 1; ink >= INK_LEVEL; ink--) {
        if (picture->raster.spots[ink] > 0 && ink != INK_ZERO) {
            add_legend_line(picture, colour_of(picture, ink), picture->raster.labels[ink]);
        }
    }
    if (picture->raster.spots[INK_ZERO] > 0) {
        add_legend_line(picture, colour_of(picture, INK_ZERO), picture->raster.labels[INK_ZERO]);
    }
    output_add(picture->output, "</g>\n");
    if (plot->period.status != PERIOD_NONE) {
        Wide start = plot->period.preperiod;
        add_band(picture, picture->raster.x.low, start, preperiod_colour, "preperiod");
        add_band(picture, start, start + plot->period.period, period_colour, "first period");
    }
}

static Picture lay_out(Pool *pool, Output *output, const Plot *plot) {
    RasterSize size = plot->is_map ? (RasterSize){MAP_SQUARES, MAP_SQUARES, 0, false}
                                   : (RasterSize){SCATTER_WIDTH, SCATTER_HEIGHT, LANE_HEIGHT, true};
    Picture picture = {pool, output, plot, raster_new(pool, plot, size), .across = 1, .up = 1};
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
            letters = larger(letters, letters_in(picture->raster.labels[ink]));
        }
    }
    return picture->left +
           (int)larger(picture->width + LEGEND_GAP + 20 + letters * LETTER_WIDTH,
                       (int64_t)letters_in(picture->plot->title) * TITLE_LETTER_WIDTH);
}

void plot_svg(Pool *pool, Output *output, const Plot *plot) {
    Picture picture = lay_out(pool, output, plot);
    int width = page_width(&picture);
    int height = TOP + picture.height + BOTTOM;
    OUTPUT_PRINTF(output,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                  "viewBox=\"0 0 %d %d\" font-family=\"sans-serif\" font-size=\"13\" "
                  "fill=\"#222\">\n<title>",
                  width, height, width, height);
    add_escaped(&picture, plot->title);
    output_add(output, "</title>\n");
    add_box(&picture, 0, 0, width, height, "#fff");
    add_text(&picture, picture.left, 28, " font-size=\"17\" font-weight=\"bold\"", plot->title);
    const char *subtitle = plot->is_map ? picture.raster.note : plot_period_words(pool, plot);
    if (subtitle != NULL) {
        add_text(&picture, picture.left, 49, "", subtitle);
    }
    add_legend(&picture);
    add_spots(&picture);
    add_axes(&picture);
    Output basis = {.text = text_new(pool)};
    report_grounds(&basis, plot->grounds);
    basis.text.bytes.count--; /* the line break */
    add_text(&picture, picture.left, height - 14, " font-size=\"11\" fill=\"#555\"",
             text_string(&basis.text));
    output_add(output, "</svg>\n");
}
