/* A picture as a block of lines, and such blocks side by side. */
#ifndef GRUNDY_REPORT_DRAWING_TILE_H
#define GRUNDY_REPORT_DRAWING_TILE_H

#include "runtime/report/drawing/drawing.h"

enum { PAGE_WIDTH = 80, PAGE_INDENT = 2, GUTTER = 4 };

typedef struct {
    Output output; /* ready for a terminal */
    int64_t width;
} TileLine;

typedef struct {
    Pool *pool;
    bool has_colour;
    VEC(TileLine) lines;
    int64_t width;
} Tile;

typedef VEC(Tile) Tiles;

/* A line of any text. */
void tile_add_line(Tile *tile, const char *string);

/* With the cells of `touch` marked, unless that is NULL. Of a huge picture, only a window. */
void tile_add_picture(Tile *tile, const Picture *picture, const Touch *touch);

/* As many to a row as fit on the page. */
void tiles_write(Output *output, Tiles tiles, int64_t indent);

#endif
