/* Drawings of grids for a terminal, and the captions of moves. */
#include <inttypes.h>
#include <string.h>

#include "runtime/base/integers.h"
#include "runtime/report/drawing/tile.h"
#include "runtime/text/display.h"

enum { MOST_PICTURES = 12, MOST_CELLS_IN_NODE = 400 };

static bool is_grid(const Picture *picture) {
    return picture->height > 0 && picture->width > 0 &&
           (picture->type == SKETCH_BOARD || picture->patches.count > 0);
}

static void add_legend(Tile *tile, const Picture *picture) {
    const Sketch *sketch = picture->patches.count > 0 ? picture->patches.items[0].sketch : NULL;
    if (sketch == NULL || sketch->names == NULL || sketch->board_count < 2) {
        return;
    }
    Text legend = text_new(tile->pool);
    for (int64_t i = 0; i < sketch->board_count; i++) {
        text_printf(&legend, "%s%s %s", i > 0 ? ", " : "", sketch_board_mark(sketch, i),
                    sketch->names[i]);
    }
    tile_add_line(tile, text_string(&legend));
}

static Tiles tiles_of(Pool *pool, const Drawing *drawing, bool has_colour, bool has_words) {
    Tiles tiles = {0};
    for (size_t i = 0; i < drawing->pictures.count && tiles.count <= MOST_PICTURES; i++) {
        const Picture *picture = &drawing->pictures.items[i];
        Tile tile = {pool, .has_colour = has_colour};
        if (!is_grid(picture)) {
            continue;
        }
        if (tiles.count == MOST_PICTURES) {
            tile_add_line(&tile,
                          pool_printf(pool, "... and %zu more", drawing->pictures.count - i));
        } else if (has_words) {
            if (drawing->pictures.count > 1) {
                tile_add_line(&tile, pool_printf(pool, "board %zu", i + 1));
            }
            tile_add_picture(&tile, picture, NULL);
            add_legend(&tile, picture);
        } else {
            tile_add_picture(&tile, picture, NULL);
        }
        VEC_PUSH(pool, &tiles, tile);
    }
    return tiles;
}

static void write_paragraph(Output *output, Tiles tiles) {
    output_add(output, tiles.count > 0 ? "\n" : "");
    tiles_write(output, tiles, PAGE_INDENT);
}

bool report_drawing(Output *output, const Drawing *drawing) {
    Pool *pool = pool_new(output->text.pool);
    Tiles tiles = tiles_of(pool, drawing, output->has_colour, true);
    write_paragraph(output, tiles);
    pool_free(pool);
    return tiles.count > 0;
}

bool report_small_drawing(Output *output, const Drawing *drawing) {
    int64_t cells = 0;
    for (size_t i = 0; i < drawing->pictures.count; i++) {
        cells += drawing->pictures.items[i].height * drawing->pictures.items[i].width;
    }
    if (cells > MOST_CELLS_IN_NODE) {
        return false;
    }
    Pool *pool = pool_new(output->text.pool);
    Tiles tiles = tiles_of(pool, drawing, false, false);
    tiles_write(output, tiles, 0);
    pool_free(pool);
    return tiles.count > 0;
}

/* NULL unless the move changes some cell. */
static const Touch *touch_of_cells(Pool *pool, const Drawing *drawing, const Move *move) {
    const Touch *touch = touch_of(pool, drawing->gallery, drawing->game, move);
    return touch != NULL && board_of(touch->cells.figure).height > 0 ? touch : NULL;
}

const char *move_caption(Pool *pool, const Drawing *drawing, const Move *move) {
    int64_t index = drawing_picture_of(drawing, move->part);
    if (index < 0 || !is_grid(&drawing->pictures.items[index])) {
        return move->label;
    }
    Text caption = text_new(pool);
    if (move->label != NULL) {
        text_add(&caption, move->label);
    } else if (picture_has_margins(&drawing->pictures.items[index])) {
        Pool *scratch = pool_new(pool);
        const Touch *touch = touch_of_cells(scratch, drawing, move);
        if (touch != NULL) {
            board_add_cell_names(&caption, board_of(touch->chosen.figure));
        }
        pool_free(scratch);
    }
    if (caption.bytes.count == 0) {
        return move->label;
    }
    if (drawing->pictures.count > 1) {
        text_printf(&caption, ON_BOARD "%" PRId64, index + 1);
    }
    return text_string(&caption);
}

void report_move_pictures(Output *output, const Drawing *drawing, MoveList moves) {
    Pool *pool = pool_new(output->text.pool);
    Tiles tiles = {0};
    for (size_t i = 0; i < moves.count && i < MOST_PICTURES; i++) {
        const Move *move = &moves.items[i];
        int64_t index = drawing_picture_of(drawing, move->part);
        const Touch *touch = index >= 0 ? touch_of_cells(pool, drawing, move) : NULL;
        if (touch == NULL) {
            continue;
        }
        Tile tile = {pool, .has_colour = output->has_colour};
        if (moves.count > 1) {
            const char *caption = move_caption(pool, drawing, move);
            tile_add_line(&tile, caption != NULL ? caption : pool_printf(pool, "move %zu", i + 1));
        }
        tile_add_picture(&tile, &drawing->pictures.items[index], touch);
        VEC_PUSH(pool, &tiles, tile);
    }
    write_paragraph(output, tiles);
    if (tiles.count > 0 && moves.count > MOST_PICTURES) {
        OUTPUT_PRINTF(output, "  Only the first %d are drawn.\n", MOST_PICTURES);
    }
    pool_free(pool);
}

/* Numbers the moves' captions from 0. Returns false if one lacks a caption of its own. */
static bool gather_captions(Interner *captions, const Drawing *drawing, MoveList moves) {
    for (size_t i = 0; i < moves.count; i++) {
        const char *caption = move_caption(captions->pool, drawing, &moves.items[i]);
        if (caption == NULL ||
            interner_add(captions, (const uint8_t *)caption, strlen(caption) + 1) != i) {
            return false;
        }
    }
    return true;
}

static void write_columns(Output *output, const Interner *captions, size_t count) {
    int digits = (int)strlen(pool_printf(captions->pool, "%zu", count));
    int64_t width = 0;
    for (size_t i = 0; i < count; i++) {
        width = larger(width, display_string_width((const char *)interner_key(captions, i)));
    }
    size_t columns = (size_t)larger(1, PAGE_WIDTH / (digits + width + 2 + GUTTER));
    size_t rows = (count + columns - 1) / columns;
    for (size_t row = 0; row < rows; row++) {
        int64_t owed = PAGE_INDENT;
        for (size_t i = row; i < count; i += rows) {
            const char *caption = (const char *)interner_key(captions, i);
            output_spaces(output, owed);
            OUTPUT_PRINTF(output, "%*zu. ", digits, i + 1);
            output_styled(output, STYLE_PLAIN, caption);
            owed = width - display_string_width(caption) + GUTTER;
        }
        output_byte(output, '\n');
    }
}

bool report_move_menu(Output *output, const Drawing *drawing, MoveList moves) {
    if (!drawing_is_whole(drawing) || is_scoring_play(drawing->gallery->store->table)) {
        return false;
    }
    Interner captions = interner_new(pool_new(output->text.pool));
    bool are_enough = gather_captions(&captions, drawing, moves);
    if (are_enough) {
        write_columns(output, &captions, moves.count);
    }
    pool_free(captions.pool);
    return are_enough;
}
