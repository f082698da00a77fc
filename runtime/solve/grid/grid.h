/* The solver for a kind with a GridShape: a table filled from the smallest position up, in which a
 * ray costs one step however long it is. Positions beyond what the table can take, because of
 * memory or because another rule does not fit in, are declined and left to search. */
#ifndef GRUNDY_SOLVE_GRID_GRID_H
#define GRUNDY_SOLVE_GRID_GRID_H

#include "runtime/solve/state.h"

typedef struct Grid Grid;

Grid *grid_new(Solver *solver, const Kind *kind, const GridShape *shape);

/* Each returns false if it declines. */
bool grid_sg(Grid *grid, Position position, int64_t *value);
bool grid_is_lost(Grid *grid, Position position, bool *is_lost);

/* -1 unless the table of values holds the position already. */
int64_t grid_recall(const Grid *grid, Position position);

/* Leaves the view as it is if there is no table. */
void grid_show_view(const Grid *grid, bool wants_values, NativeView *view);

/* The options of one rule that have some value. */
typedef struct {
    int64_t count;
    int64_t turn;   /* how far along its ray the last of them lies, from 0 */
    int64_t length; /* of the rule's ray, illegal positions included; 0 if it has several */
} Sightings;

/* Reads along a rule's rays, which is far quicker than making its moves. Returns false if the rule
 * is not all rays, or the table of values does not hold the position. */
bool grid_sight(const Grid *grid, Position position, size_t rule, int64_t value, Sightings *found);

#endif
