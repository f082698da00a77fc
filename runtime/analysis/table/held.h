/* A table's rows in memory, column by column: its variables, and then its values. */
#ifndef GRUNDY_ANALYSIS_TABLE_HELD_H
#define GRUNDY_ANALYSIS_TABLE_HELD_H

#include "runtime/analysis/table/rows.h"

/* A column is packed as numbers until something else comes, and from then on it is all cells. */
typedef struct {
    Integers numbers;
    VEC(Cell) cells;
} HeldColumn;

typedef struct {
    Heading heading;
    HeldColumn *columns;
    size_t count;
    Grounds grounds;
    Arena arena; /* for lists and sums */
} HeldRows;

HeldRows held_new(Pool *pool, Heading heading);
void held_add(HeldRows *held, const Value *keys, Cell cell);

/* All the rows, in the study's pool. */
HeldRows rows_hold(Rows *rows);

/* Fills in the row's keys, and returns its cell. */
Cell held_row(const HeldRows *held, size_t row, Value *keys);

/* NULL unless there is such a column, and it is all numbers. */
const int64_t *held_numbers(const HeldRows *held, size_t column);

#endif
