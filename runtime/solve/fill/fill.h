/* Decides when a kind of a few natural numbers is better solved in a box than by search.
 *
 * A position may reach very little of the box around it, and nothing in the rules says how much. So
 * search goes first, and the box is used only once search has met a fair share of it. */
#ifndef GRUNDY_SOLVE_FILL_FILL_H
#define GRUNDY_SOLVE_FILL_FILL_H

#include "runtime/solve/state.h"

/* NULL if the kind does not suit a box, or the solver is plain. */
Fill *fill_of(Solver *solver, const Kind *kind);

bool fill_has_box(const Fill *fill);

/* The position's cell, in the form of the game's convention; 0 unless a box holds it already. */
uint32_t fill_recall(const Fill *fill, Position position);

/* Under normal or misère play. Leaves the view as it is if there is no box. */
void fill_show_view(const Fill *fill, NativeView *view);

typedef struct {
    Task run;
    void *data;
    bool stops_early; /* it may well need far fewer positions than can be reached */
} FillSearch;

/* Runs the search, which is about this game, unless a box comes to hold it first. Returns its cell
 * from the box, or 0 if the search has run to its end. */
uint32_t fill_or_search(Solver *solver, Value game, FillSearch search);

#endif
