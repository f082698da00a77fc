/* What is known about the period of a sequence. */
#ifndef GRUNDY_SOLVE_PERIOD_H
#define GRUNDY_SOLVE_PERIOD_H

#include "runtime/base/pool.h"

/* Fewer values than this never make a conjecture. */
enum { CONJECTURE_LEAST_COUNT = 1000 };

typedef enum { PERIOD_NONE, PERIOD_CONJECTURED, PERIOD_PROVED } PeriodStatus;

typedef struct {
    PeriodStatus status;
    int64_t preperiod, period, saltus; /* unless the status is PERIOD_NONE */
    int64_t computed;                  /* how many values were worked out */
    const char *theorem; /* the one that covers the rules, even before it proves; else NULL */
    int64_t bound;       /* the values that the proof needed */
    int64_t largest, largest_at; /* the largest value, and the first index that has it */
    /* From the sparse-space method, when it is in use. */
    bool has_mask, mask_uses_parity;
    uint32_t mask;
    int64_t rare_count, last_rare;
} PeriodReport;

/* Looks for a period, with or without a saltus, in the values at indices first, first + 1, ...
 * The result is at best conjectured. */
PeriodReport period_conjecture(Pool *pool, const int64_t *values, int64_t count, int64_t first);

/* Values of `width` bytes each: unsigned for 1, 2 and 4, signed for 8. */
typedef struct {
    const void *items;
    int width;
    int64_t count;
} PeriodSequence;

/* value[i + period] = value[i] + saltus, from i = preperiod to the end of a sequence. */
typedef struct {
    int64_t preperiod, period, saltus;
} Repeat;

typedef void (*RepeatVisitor)(void *data, Repeat repeat);

/* Visits, shortest first, each period up to `longest` that reaches further back than every shorter
 * one, with its least preperiod; a long period seen in only a few values may be left out. It takes
 * linear time, allocates nothing and never fails, so it also serves after an interruption. */
void period_scan(PeriodSequence sequence, bool with_saltus, int64_t longest, RepeatVisitor visit,
                 void *data);

/* Finds the repeat, if there is one, that has lasted long enough to be called a conjecture. */
bool period_guess(PeriodSequence sequence, bool with_saltus, Repeat *repeat);

#endif
