/* Judging the options of a position that a formula has decided: by the formulas too, or else by a
 * very short search. */
#ifndef GRUNDY_SOLVE_STATEMENTS_FORMULA_JUDGE_H
#define GRUNDY_SOLVE_STATEMENTS_FORMULA_JUDGE_H

#include "runtime/solve/statements/formula_trust.h"

/* What judging an option costs besides the loops of its rule and formula. */
enum { JUDGING_WORK = 30 };

typedef struct {
    Trust *trust;
    /* A formula that has to be tested, outside the task's allowance, before judging can go on. */
    Position untested;
    FormulaSort untested_sort;
} Judge;

/* Asks the solver, within so much work. Returns false if that is too little or the rules fail. */
bool judge_search(Solver *solver, int64_t work, Measure question, Value game, int64_t *answer);

/* Finds an option's value, or 1 if it is lost and else 0. Returns false if it cannot tell. */
bool judge_option(Judge *judge, FormulaSort sort, Value option, int64_t *answer);

/* The task should end as soon as this is true. */
static inline bool judge_must_wait(const Judge *judge) {
    return judge->untested != NO_POSITION;
}

/* Runs a task that judges options, afresh after each wait. Returns true if it ran to its end. */
bool judge_run(Judge *judge, int64_t work, Task task, void *data);

#endif
