/* What a search does at the memory limit: it drops the half of its memo that is cheapest to work
 * out again, and the keys that nothing else needs, and starts again from the top. It is soon back
 * where it was, since the positions near the top are the ones that stay.
 *
 * Each round must add to the positions that are heavy enough to have stayed through all the rounds
 * before. There are only so many of those, so the rounds come to an end. */
#ifndef GRUNDY_SOLVE_SEARCH_SHED_H
#define GRUNDY_SOLVE_SEARCH_SHED_H

#include "runtime/solve/state.h"

/* The rounds of one search; all zeros before the first. */
typedef struct {
    bool has_begun;
    bool grows;     /* positions gain weight as the game goes on, so the heavy are the cheap */
    uint64_t bar;   /* nothing of this rank or more has been dropped */
    int64_t above;  /* how many such there were after the last round */
    int64_t credit; /* progress beyond what was demanded, which a lean round may draw on */
    int64_t dropped;
} Shedding;

/* Whether the latest failure is one that shedding might cure. */
bool shed_might_help(const Search *search);

/* Nothing may be on the path. Returns false, having dropped nothing, if it would be of no use. */
bool shed(Search *search, Shedding *shedding);

#endif
