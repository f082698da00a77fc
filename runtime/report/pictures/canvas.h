/* The little that a plot needs of a vector format. Lengths are in pixels from the top left, and a
 * colour is 0xRRGGBB. */
#ifndef GRUNDY_REPORT_PICTURES_CANVAS_H
#define GRUNDY_REPORT_PICTURES_CANVAS_H

#include "runtime/report/output.h"

enum { CANVAS_TEXT_SIZE = 13, CANVAS_TEXT_COLOUR = 0x222222 };

typedef struct {
    int x, y, width, height;
} Rectangle;

typedef enum { ANCHOR_START, ANCHOR_MIDDLE, ANCHOR_END } Anchor;

/* All zeros is the usual lettering. */
typedef struct {
    Anchor anchor;
    int size;
    uint32_t colour;
    bool is_bold;
    bool reads_upwards;
} Lettering;

/* Spots are numbered from the bottom left, which is at (left, bottom). */
typedef struct {
    int left, bottom;
    int across, up;  /* the size of a spot */
    bool of_squares; /* else of dots */
} SpotGrid;

typedef struct {
    int row, column, count;
} SpotRun;

/* The spots of one colour, by rows. */
typedef struct {
    uint32_t colour;
    int tenths; /* the size of a mark, in tenths of a spot; 10 or 20 for a square */
    VEC(SpotRun) runs;
} Marks;

typedef struct {
    Pool *pool;
    Output body; /* the drawing so far */
} Canvas;

/* Text is valid UTF-8 with no control characters. */
typedef struct {
    void (*fill)(Canvas *canvas, Rectangle box, uint32_t colour);
    void (*write)(Canvas *canvas, int x, int y, Lettering lettering, const char *text);
    void (*mark)(Canvas *canvas, SpotGrid grid, const Marks *marks, size_t count);
    /* Writes the whole document. */
    void (*finish)(Canvas *canvas, Output *output, int width, int height, const char *title);
} Painter;

extern const Painter svg_painter, pdf_painter;

#endif
