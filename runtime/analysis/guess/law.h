/* The search for a short expression that agrees with a table of numbers. It knows operators, and no
 * games. What it finds is a conjecture: fitted on some rows, and then tested on all the others. */
#ifndef GRUNDY_ANALYSIS_GUESS_LAW_H
#define GRUNDY_ANALYSIS_GUESS_LAW_H

#include "runtime/base/pool.h"

/* Something that a law may mention. */
typedef struct {
    const char *text; /* in the language; a name, a call, or in parentheses */
    int cost;         /* 1 for a name */
} Quantity;

typedef struct {
    const Quantity *quantities;
    size_t quantity_count;
    const int64_t *inputs; /* row by row, one for each quantity */
    const int64_t *targets;
    size_t count;
    bool is_truth; /* the targets are 0 and 1, and the law is to be a condition */
} Evidence;

typedef struct {
    const char *text; /* NULL if none was found */
    int cost;         /* about the number of its symbols */
    int64_t fitted, tested;
} Law;

/* Stops after about `work` units. With few rows it accepts only very short laws. */
Law law_find(Pool *pool, const Evidence *evidence, int64_t work);

/* The residue classes of a sequence in `name`, whose values from index `first` reach at least to
 * preperiod + period. */
Law law_of_period(Pool *pool, const char *name, const int64_t *values, int64_t first,
                  int64_t preperiod, int64_t period, int64_t saltus);

/* The condition that a law's value is 0. */
const char *law_is_zero(Pool *pool, const char *law);

#endif
