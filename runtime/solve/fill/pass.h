/* Solves every position of a box in order, for rules whose moves lead to earlier ones. */
#ifndef GRUNDY_SOLVE_FILL_PASS_H
#define GRUNDY_SOLVE_FILL_PASS_H

#include "runtime/solve/fill/cells.h"

typedef struct {
    Cells *cells;
    unsigned counts_down;         /* a bit for each field that is taken from its largest to 0 */
    Word next[MOST_BOX_FIELDS];   /* how far each has come */
    Word fields[MOST_BOX_FIELDS]; /* of the position in hand */
    int64_t unknown;
    int64_t most_cost; /* of a position; dearer ones are probably out of the game's reach */
} BoxPass;

/* Goes on to the end of the box. Returns false if too many positions stay unknown, or they cost too
 * much. */
bool pass_run(BoxPass *pass);

#endif
