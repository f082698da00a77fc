/* What some trial games show of a kind's moves. It only guides the choice of a box. */
#ifndef GRUNDY_SOLVE_FILL_PLAYOUTS_H
#define GRUNDY_SOLVE_FILL_PLAYOUTS_H

#include "runtime/solve/fill/cells.h"

typedef struct {
    Word largest[MOST_BOX_FIELDS];
    /* Each has a bit for each field. A move is *led* by the first field that it changes. */
    unsigned has_risen, leads_up, leads_down;
    unsigned is_unbounded; /* a game that kept raising it was not played to its end */
    bool stays;            /* some move changes nothing */
    bool falls_apart;      /* some move leaves several positions */
    bool leaves_kind;
    bool is_dense; /* the positions nearest the start fill much of the box that they span */
} Playouts;

/* Adds to what is known, from this position. `steps` is for the games that raise a field. Returns
 * false if that fails, or takes too long. */
bool playouts_play(Playouts *playouts, Solver *solver, Position start, int64_t steps);

/* Whether one pass, counting down in the fields that lead up, would meet each option first. */
static inline bool playouts_allow_pass(const Playouts *playouts) {
    return !playouts->stays &&
           (playouts->leads_up & (playouts->leads_down | playouts->is_unbounded)) == 0;
}

enum { RANDOM_STEPS = 400 };

#endif
