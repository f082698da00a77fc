/* The values along each line of a cut's axis, kept forwards and backwards, so that the two parts of
 * every split stand at the same place in two arrays.
 *
 * Invariant: a place with no legal part holds a mark, and the two arrays' marks differ, so a pair
 * with one XORs to more than any value. Scans can therefore run past the middle and off the end. */
#ifndef GRUNDY_SOLVE_GRID_CUTS_H
#define GRUNDY_SOLVE_GRID_CUTS_H

#include "runtime/solve/grid/scans.h"
#include "runtime/solve/grid/tables.h"

enum { CUT_VALUE_LIMIT = 0x4000 };

typedef struct {
    const Cut *cut;
    int64_t line_count, length; /* the lines that are open at once, and the room in each */
    uint16_t *forwards, *backwards;
    int64_t current;
    bool row_applies;
} CutLines;

CutLines cut_lines_new(const Box *box, const Cut *cut);
void cut_lines_begin_row(CutLines *lines, GridTable *table);

/* Which of the PAIR_WINDOW values from `base` the position with last field `at` can split into. */
uint32_t cut_lines_values(const CutLines *lines, const Box *box, const GridScans *scans, int64_t at,
                          uint32_t base);

/* Records the value of that position, and moves on to the next. */
void cut_lines_add(CutLines *lines, const Box *box, int64_t at, uint32_t value);

#endif
