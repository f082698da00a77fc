/* Solves the positions of a box that one can reach, in whatever order the moves lead.
 *
 * Native code lists no options. A position is worked out until it meets an option that is not
 * known; that one is solved first, and the position is begun again. So each position causes one
 * fresh start, and is worked out twice on the whole. */
#ifndef GRUNDY_SOLVE_FILL_DESCENT_H
#define GRUNDY_SOLVE_FILL_DESCENT_H

#include "runtime/solve/fill/cells.h"

/* A box may have this many cells for each position that has been met. */
enum { CELLS_PER_DESCENT = 512 };

/* The size of a box's field, with some to spare, that has to hold this number. */
Word descent_size_for(const Field *field, Word largest);

/* The box grows as needed. `met` counts the positions that search has met. Returns false if the
 * moves go round in a circle, too deep or too far afield, which search has the words for. */
bool descent_run(Cells *cells, const Word *fields, int64_t met);

#endif
