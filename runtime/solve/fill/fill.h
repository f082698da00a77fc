/* Decides when a kind of a few natural numbers is better solved by filling a box than by search.
 *
 * A position may reach very little of the box around it, and nothing in the rules says how much. So
 * search goes first, and the box is filled only once search has met a fair share of it. */
#ifndef GRUNDY_SOLVE_FILL_FILL_H
#define GRUNDY_SOLVE_FILL_FILL_H

#include "runtime/solve/state.h"

typedef struct Fill Fill;

Fill *fill_new(Solver *solver, const Kind *kind);

bool fill_has_box(const Fill *fill);

/* -1 unless a box holds the position already. */
int64_t fill_recall(const Fill *fill, Position position);

/* Leaves the view as it is if there is no box. */
void fill_show_view(const Fill *fill, NativeView *view);

/* Runs `search`, which is about this position, unless a box comes to hold it first. Returns its
 * value from the box, or -1 if the search has run to its end. */
int64_t fill_or_search(Fill *fill, Position position, Task search, void *data);

#endif
