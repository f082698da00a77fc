/* The recent columns of a table of bytes that grows to the right for ever. It keeps the memory for
 * the block methods independent of the length of the sequence. Unwritten bytes read as 0. */
#ifndef GRUNDY_SOLVE_HEAP_OCTAL_BLOCKS_WINDOW_H
#define GRUNDY_SOLVE_HEAP_OCTAL_BLOCKS_WINDOW_H

#include "runtime/base/pool.h"

/* All zeros is a window with no rows. */
typedef struct {
    uint8_t *bytes;
    int64_t rows, stride;
    int64_t behind, ahead; /* columns that can be used on each side of the current one */
    int64_t origin;        /* the column at the start of each row; may be negative */
    int64_t written;       /* every column from here on is 0; the writer keeps it up to date */
} Window;

/* Makes the window empty, at column 0. The stride depends only on `behind` and `ahead`. */
void window_reset(Pool *pool, Window *window, int64_t rows, int64_t behind, int64_t ahead);

/* Clears every column from this one on. */
void window_cut(Window *window, int64_t column);

/* Makes `column` the current one. It never moves back. */
void window_advance(Window *window, int64_t column);

/* The column's byte in the first row. */
static inline uint8_t *window_at(const Window *window, int64_t column) {
    return window->bytes + (column - window->origin);
}

#endif
