/* A game's normal and misère values, and the rule that adds them for tame games. The misère value
 * is a mex like the normal one, except that it is 1 where there is no move; 0 means lost. */
#ifndef GRUNDY_SOLVE_MISERE_TRAITS_H
#define GRUNDY_SOLVE_MISERE_TRAITS_H

#include "runtime/base/pool.h"

typedef enum {
    TEMPER_ENDED,  /* has no move */
    TEMPER_FICKLE, /* tame, with values (0, 1) or (1, 0) */
    TEMPER_FIRM,   /* tame, with equal values */
    TEMPER_WILD,   /* it, or a component that it can reach, has other values */
} Temper;

enum { VALUE_UNKNOWN = -1 };

typedef struct {
    int64_t sg;
    int64_t misere_value; /* may be VALUE_UNKNOWN for a wild game */
    Temper temper;
} Traits;

#define TRAITS_OF_NOTHING ((Traits){0, 1, TEMPER_ENDED})

/* The parts of a sum; all zeros is the empty one. */
typedef struct {
    int64_t sg, misere_values; /* XORs, over the parts that have a move */
    int64_t live, firm, wild;  /* how many have a move, are firm, are wild */
} PartCounts;

/* A negative count takes parts away. */
static inline void part_counts_add(PartCounts *counts, Traits part, int64_t count) {
    if (part.temper == TEMPER_ENDED) {
        return;
    }
    counts->sg ^= count % 2 != 0 ? part.sg : 0;
    counts->misere_values ^= count % 2 != 0 ? part.misere_value : 0;
    counts->live += count;
    counts->firm += part.temper == TEMPER_FIRM ? count : 0;
    counts->wild += part.temper == TEMPER_WILD ? count : 0;
}

static inline Traits part_counts_traits(const PartCounts *counts) {
    int64_t sg = counts->sg;
    if (counts->wild > 0) {
        return (Traits){sg, counts->live == 1 ? counts->misere_values : VALUE_UNKNOWN, TEMPER_WILD};
    }
    if (counts->firm > 0) {
        return (Traits){sg, sg, TEMPER_FIRM};
    }
    return (Traits){sg, sg ^ 1, counts->live > 0 ? TEMPER_FICKLE : TEMPER_ENDED};
}

/* Works out a game's traits from those of its options. */
typedef struct {
    VEC(uint8_t) seen; /* for each number, whether it is an option's normal or misère value */
    size_t options;
    bool has_wild, has_unknown;
} Survey;

void survey_begin(Survey *survey, Pool *pool, size_t most_options);
void survey_add(Survey *survey, Traits option);
Traits survey_end(const Survey *survey);

/* The same in two words, for the usual game: each option is one part, and the mexes are small. */
typedef struct {
    uint64_t normal, misere; /* a bit for each value below QUICK_LIMIT, and then a flag */
} QuickSurvey;

enum { QUICK_LIMIT = 63 };

QuickSurvey quick_survey_of_option(Traits option);

static inline void quick_survey_add(QuickSurvey *quick, QuickSurvey more) {
    quick->normal |= more.normal;
    quick->misere |= more.misere;
}

static inline bool quick_survey_is_enough(QuickSurvey quick) {
    return ~quick.normal << 1 != 0 && ~quick.misere << 1 != 0;
}

/* Of a game with at least one option. */
Traits quick_survey_traits(QuickSurvey quick);

#endif
