/* Solves every position of a box in order, for rules whose moves lead to earlier ones. */
#ifndef GRUNDY_SOLVE_FILL_PASS_H
#define GRUNDY_SOLVE_FILL_PASS_H

#include "runtime/solve/fill/cells.h"

typedef struct {
    Cells *cells;
    Word next[MOST_BOX_FIELDS]; /* the position to solve next */
    int64_t unknown;
    int64_t most_cost; /* of a position; dearer ones are probably out of the game's reach */
} BoxPass;

/* Goes on to the end of the box. Returns false if too many positions stay unknown, or they cost too
 * much. */
bool pass_run(BoxPass *pass);

#endif
