/* Which field of a kind runs along which axis of its table. The choice follows the positions asked
 * about, so that the order in which the fields were declared does not matter. */
#ifndef GRUNDY_SOLVE_GRID_LAYOUT_H
#define GRUNDY_SOLVE_GRID_LAYOUT_H

#include "runtime/solve/grid/tables.h"

typedef struct {
    Box box;
    bool is_new;  /* the box is not the table's present one */
    double added; /* positions to fill */
} GridLayout;

/* The box in which the table should come to hold a position. It is the present one if that will do,
 * brought up to date with the request. */
GridLayout layout_choose(const GridTable *table, const int64_t *fields);

bool layout_fits_in_memory(const GridTable *table, const GridLayout *layout, const int64_t *fields);

/* The table's declared shape with its vectors in the order of the axes, in the table's pool. */
const GridShape *layout_shape(const GridTable *table);

#endif
