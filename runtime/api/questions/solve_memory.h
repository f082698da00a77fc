/* When solving many lines should forget what its lines have left in memory. What a hard line worked
 * out may spare later ones, and is kept. What easy lines leave is litter: mostly their own
 * positions. */
#ifndef GRUNDY_API_QUESTIONS_SOLVE_MEMORY_H
#define GRUNDY_API_QUESTIONS_SOLVE_MEMORY_H

#include "runtime/base/pool.h"

typedef struct {
    int64_t bytes, work;
} Cost;

/* Since all was last forgotten. */
typedef struct {
    Cost easy, hard;
    int64_t lines;
} Spending;

/* The memory in use and the work done so far. */
Cost cost_now(const Context *context);

/* Counts a line that began at `start` and has just ended. */
void spending_add(Spending *spending, const Context *context, Cost start);

bool spending_calls_for_clearing(const Spending *spending, const Pool *pool);

#endif
