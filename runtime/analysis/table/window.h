/* A part of a table, each row with the game and the params that it came from. Nothing outside the
 * part is solved, so the table may be of any size. */
#ifndef GRUNDY_ANALYSIS_TABLE_WINDOW_H
#define GRUNDY_ANALYSIS_TABLE_WINDOW_H

#include "runtime/analysis/table/box.h"

typedef struct {
    const Value *keys;
    Value subject; /* before it was solved */
    Cell cell;
    const Value *bound;   /* one for each name that the query binds; NULL in a listing */
    int64_t line, column; /* in a box */
} WindowRow;

/* The values last until it returns. */
typedef void (*WindowVisitor)(void *data, const WindowRow *row);

/* `count` things, after `skip` others. */
typedef struct {
    int64_t skip, count;
} Extent;

/* Visits the first rows. Returns whether more follow. */
bool window_of_rows(Rows *rows, int64_t count, WindowVisitor visit, void *data);

/* The box of a table that has several variables and more than `count` rows, whose first rows would
 * be a thin strip of it. Any other table gets no axes, nor does one that leaves its box mostly
 * empty. */
TableBox window_choose_box(const Rows *rows, int64_t count);

/* Visits the rows that lie in a rectangle. The box's last axis gives the columns, and each setting
 * of the others is a line. */
void window_of_box(Rows *rows, TableBox box, Extent lines, Extent columns, WindowVisitor visit,
                   void *data);

#endif
