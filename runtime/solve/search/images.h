/* Sharing what the search finds between a position and its symmetric images.
 *
 * A symmetry is the user's word, so some of its uses are spot checks: a position is worked out from
 * its own moves though an image is known, and the two must agree. At first every use is one. After
 * that, checks are paid for by a fixed share of the other work. */
#ifndef GRUNDY_SOLVE_SEARCH_IMAGES_H
#define GRUNDY_SOLVE_SEARCH_IMAGES_H

#include "runtime/solve/state.h"

typedef struct PathStep PathStep;

/* The work that may yet go into checks, of two sorts; it may be overdrawn. */
typedef struct {
    int64_t recomputing; /* a position whose image is known */
    int64_t withholding; /* a value from an image, so that it comes up to be recomputed */
} SpotChecks;

SpotChecks spot_checks_new(const Solver *solver);

/* Appends the position's images to the search's parts, and returns their number. */
uint32_t images_list(Search *search, Position position);

/* All that is known of the step's position, as one cell: from its images too, unless this is to be
 * a check. `goal` has the bit of a value whose exclusion would settle the step, or is 0. */
uint32_t images_recall(Search *search, PathStep *step, uint32_t goal);

/* Passes on what was found about a step. Fails if an image is known to differ. */
void images_record(Search *search, const PathStep *step, uint32_t cell);

#endif
