#include "runtime/report/drawing/tile.h"

#include <inttypes.h>
#include <string.h>

#include "runtime/base/integers.h"
#include "runtime/text/display.h"

enum { MOST_ROWS = 30, MOST_COLUMNS = 48, MARGIN_OF_WINDOW = 2 };

static void start_line(Tile *tile) {
    VEC_PUSH(tile->pool, &tile->lines,
             (TileLine){.output = {.text = text_new(tile->pool), .has_colour = tile->has_colour}});
}

/* The string ends at that column of the last line. */
static void put(Tile *tile, int64_t end, Style style, const char *string) {
    TileLine *line = &tile->lines.items[tile->lines.count - 1];
    int64_t width = display_string_width(string);
    output_spaces(&line->output, end - width - line->width);
    output_styled(&line->output, style, string);
    line->width = larger(end, line->width + width);
    tile->width = larger(tile->width, line->width);
}

void tile_add_line(Tile *tile, const char *string) {
    start_line(tile);
    put(tile, 0, STYLE_PLAIN, string);
}

/* The part of a picture that is shown, and where its columns fall. */
typedef struct {
    BoardBounds bounds;
    const char **marks;
    int64_t margin, pitch;
} Window;

static int64_t window_start(int64_t size, int64_t most, int64_t focus) {
    return larger(0, smaller(focus - MARGIN_OF_WINDOW, size - most));
}

static BoardBounds choose_bounds(const Picture *picture, const Touch *touch) {
    BoardCell focus = BEFORE_FIRST_CELL;
    if (touch != NULL) {
        board_next_cell(board_of(touch->chosen.figure), &focus);
    } else if (picture->type == SKETCH_BOARD && picture->patches.count > 0) {
        board_next_cell(board_of(picture->patches.items[0].sketch->figure.figure), &focus);
    }
    return (BoardBounds){window_start(picture->height, MOST_ROWS, focus.row),
                         window_start(picture->width, MOST_COLUMNS, focus.column),
                         smaller(picture->height, MOST_ROWS),
                         smaller(picture->width, MOST_COLUMNS)};
}

static const char *mark_at(const Picture *picture, int64_t row, int64_t column) {
    for (size_t i = 0; i < picture->patches.count; i++) {
        const char *mark = sketch_mark(picture->patches.items[i].sketch, row, column);
        if (mark != NULL) {
            return mark;
        }
    }
    return picture->type == SKETCH_BOARD ? "." : NULL;
}

static Window open_window(Pool *pool, const Picture *picture, const Touch *touch) {
    BoardBounds bounds = choose_bounds(picture, touch);
    int64_t count = bounds.height * bounds.width;
    Window window = {bounds, POOL_ARRAY(pool, const char *, (uint64_t)count), -1, 2};
    for (int64_t i = 0; i < count; i++) {
        context_spend(pool_context(pool), (int64_t)picture->patches.count);
        window.marks[i] =
            mark_at(picture, bounds.top + i / bounds.width, bounds.left + i % bounds.width);
        if (window.marks[i] != NULL) {
            window.pitch = larger(window.pitch, 1 + display_string_width(window.marks[i]));
        }
    }
    if (picture_has_margins(picture)) {
        window.margin = (int64_t)strlen(pool_printf(pool, "%" PRId64, bounds.top + bounds.height));
    }
    return window;
}

static int64_t end_of_column(const Window *window, int64_t index) {
    return window->margin + (index + 1) * window->pitch;
}

/* A name of several letters is written downwards. */
static void add_column_names(Tile *tile, const Window *window) {
    Text name = text_new(tile->pool);
    board_add_column_name(&name, window->bounds.left + window->bounds.width - 1);
    for (size_t place = name.bytes.count; place > 0; place--) {
        start_line(tile);
        for (int64_t i = 0; i < window->bounds.width; i++) {
            name.bytes.count = 0;
            board_add_column_name(&name, window->bounds.left + i);
            if (name.bytes.count >= place) {
                put(tile, end_of_column(window, i), STYLE_DIM,
                    (char[]){name.bytes.items[name.bytes.count - place], '\0'});
            }
        }
    }
}

static void add_row(Tile *tile, const Window *window, int64_t index, const Touch *touch) {
    int64_t row = window->bounds.top + index;
    start_line(tile);
    if (window->margin > 0) {
        put(tile, window->margin, STYLE_DIM, pool_printf(tile->pool, "%" PRId64, row + 1));
    }
    for (int64_t i = 0; i < window->bounds.width; i++) {
        int64_t column = window->bounds.left + i;
        const char *mark = window->marks[index * window->bounds.width + i];
        if (touch != NULL && board_has(board_of(touch->cells.figure), row, column)) {
            put(tile, end_of_column(window, i), STYLE_NOTICE,
                board_has(board_of(touch->chosen.figure), row, column) ? "*" : "-");
        } else if (mark != NULL) {
            put(tile, end_of_column(window, i), STYLE_PLAIN, mark);
        }
    }
}

void tile_add_picture(Tile *tile, const Picture *picture, const Touch *touch) {
    Picture whole = *picture;
    if (touch != NULL) { /* a move may add cells beyond the edge */
        BoardBounds bounds = board_bounds(board_of(touch->cells.figure));
        whole.height = larger(whole.height, bounds.top + bounds.height);
        whole.width = larger(whole.width, bounds.left + bounds.width);
    }
    Window window = open_window(tile->pool, &whole, touch);
    if (window.margin > 0) {
        add_column_names(tile, &window);
    }
    for (int64_t i = 0; i < window.bounds.height; i++) {
        add_row(tile, &window, i, touch);
    }
    if (window.bounds.height < whole.height || window.bounds.width < whole.width) {
        tile_add_line(tile,
                      pool_printf(tile->pool, "(cut: the whole is %" PRId64 " by %" PRId64 ")",
                                  whole.height, whole.width));
    }
}

static void write_side_by_side(Output *output, const Tile *tiles, size_t count, int64_t indent) {
    size_t height = 0;
    for (size_t i = 0; i < count; i++) {
        height = tiles[i].lines.count > height ? tiles[i].lines.count : height;
    }
    for (size_t row = 0; row < height; row++) {
        int64_t owed = indent;
        for (const Tile *tile = tiles; tile < tiles + count; tile++) {
            const TileLine *line = row < tile->lines.count ? &tile->lines.items[row] : NULL;
            if (line != NULL && line->width > 0) {
                output_spaces(output, owed);
                text_add_bytes(&output->text, line->output.text.bytes.items,
                               line->output.text.bytes.count);
                owed = -line->width;
            }
            owed += tile->width + GUTTER;
        }
        output_byte(output, '\n');
    }
}

void tiles_write(Output *output, Tiles tiles, int64_t indent) {
    for (size_t first = 0, end = 0; first < tiles.count; first = end) {
        int64_t width = indent + tiles.items[end++].width;
        for (; end < tiles.count && width + GUTTER + tiles.items[end].width <= PAGE_WIDTH; end++) {
            width += GUTTER + tiles.items[end].width;
        }
        output_add(output, first > 0 ? "\n" : "");
        write_side_by_side(output, tiles.items + first, end - first, indent);
    }
}
