/* The options of positions, as a solver gets them from the machine.
 *
 * A position may have a billion moves, so they are never held at once. Whenever a batch is full,
 * the solver puts numbers in place of the options that it has solved, and repeats are dropped. If
 * too many are still open, only the lightest stay, and the list is *partial*: the solver works on
 * those, and then lists the position again. */
#ifndef GRUNDY_POSITION_OPTION_LIST_H
#define GRUNDY_POSITION_OPTION_LIST_H

#include "runtime/position/store.h"

/* Marks the last part of each option. One that leaves nothing has NO_POSITION. */
#define LAST_PART (UINT64_C(1) << 63)

/* Parts of one position's first listing. */
enum { OPTION_BATCH = 1 << 18 };

/* A solver may put a number in place of a part, which no position can be mistaken for. */
static inline bool part_is_value(Position part) {
    return part >> (PAYLOAD_BITS + 1) == 0;
}

typedef enum {
    OPTION_SETTLED,  /* stays in the list */
    OPTION_OPEN,     /* may be left for a later listing */
    OPTION_USELESS,  /* is dropped */
    OPTION_DECISIVE, /* stays, and the listing ends with this batch */
} OptionFate;

/* `reduce` may rewrite and shorten the parts, which are shown without LAST_PART. It must not list
 * options into the same list. Without it, every option is settled. */
typedef struct {
    OptionFate (*reduce)(void *data, Position *parts, size_t *count);
    void *data;
} Sieve;

/* For a caller that only wants to see some options. */
extern const Sieve FIRST_BATCH_ONLY;

typedef struct {
    Pool *pool;
    Positions parts;
    Integers scores; /* one for each option, in a scoring game; of repeats, the best stays */
    Sieve sieve;
    bool is_later;   /* set by a solver that lists a position again */
    bool is_partial; /* of the latest listing */
    /* The rest concerns the position being listed. */
    bool is_stopped;
    const Store *store;
    size_t first_part, first_score;
    size_t batch_end, end;   /* where the parts are next sifted; or sooner, given more room */
    size_t stop, score_stop; /* the counts at which it has been stopped */
    size_t later_batch;      /* doubles with each later listing, so that they are few */
    void *index;             /* while repeats are dropped, or after a failure meanwhile */
} OptionList;

void option_list_begin_later(OptionList *options);

static inline void option_list_begin(OptionList *options, const Store *store) {
    options->store = store;
    options->first_part = options->parts.count;
    options->first_score = options->scores.count;
    options->batch_end = options->first_part + OPTION_BATCH;
    options->is_stopped = false;
    if (UNLIKELY(options->is_later)) {
        option_list_begin_later(options);
    }
    options->end =
        options->parts.capacity < options->batch_end ? options->parts.capacity : options->batch_end;
}

/* Makes room for one more part, once `end` is reached. Those from *unfinished on belong to an
 * option that is not yet complete; they may be moved. */
void option_list_make_room(OptionList *options, size_t *unfinished);

/* For a listing that has been stopped: takes off what was added since. */
static inline void option_list_end_stopped(OptionList *options) {
    options->parts.count = options->stop;
    options->scores.count = options->score_stop;
}

#endif
