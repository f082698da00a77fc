/* The options of positions, as a solver gets them from the machine. A position may have a billion
 * moves and few options, so a long list drops its repeats before it grows. */
#ifndef GRUNDY_POSITION_OPTION_LIST_H
#define GRUNDY_POSITION_OPTION_LIST_H

#include "runtime/value/value.h"

/* Marks the last part of each option. One that leaves nothing has NO_POSITION. */
#define LAST_PART (UINT64_C(1) << 63)

typedef struct {
    Pool *pool;
    Positions parts;
    Integers scores;                /* one for each option, in a scoring game */
    size_t first_part, first_score; /* of the position being listed */
    void *index;                    /* while repeats are dropped, or after a failure meanwhile */
} OptionList;

static inline void option_list_begin(OptionList *options) {
    options->first_part = options->parts.count;
    options->first_score = options->scores.count;
}

/* Makes room for one more part. Those from *unfinished on belong to an option that is not yet
 * complete; they may be moved. */
void option_list_make_room(OptionList *options, size_t *unfinished);

#endif
