/* Which games a sweep runs over. Once made, a plan is only read, by many threads. */
#ifndef GRUNDY_ANALYSIS_SWEEP_PLAN_H
#define GRUNDY_ANALYSIS_SWEEP_PLAN_H

#include "runtime/analysis/period/sequence.h"
#include "runtime/analysis/sweep/sweep.h"
#include "runtime/position/portable.h"

typedef struct {
    Portable portable;
    const char *text, *json; /* in the language and in JSON; only if it is swept */
} SweepValue;

/* A param that is given. */
typedef struct {
    const char *name;
    const char *typed; /* or NULL, if it was given as a value or read from a file */
    const char *text;  /* of all that it was given */
    bool is_swept;
    VEC(SweepValue) values; /* one unless it is swept; none if it is just typed */
} SweepAxis;

typedef struct {
    const SweepRequest *request;
    const Session *base; /* as it was before the sweep */
    VEC(SweepAxis) axes;
    size_t swept_count;
    Portable *givens; /* the values of the request's */
    int64_t to;
    int64_t total;
    const char *identity; /* a digest of all that the rows depend on */
} SweepPlan;

/* Tries the first game, so that a mistake common to all is met once. */
SweepPlan sweep_plan(Study *study, const SweepRequest *request);

/* A row with its params and no answer yet. The last param, or digit, changes fastest. */
SweepRow sweep_plan_row(Pool *pool, const SweepPlan *plan, int64_t number);

/* Gives a study with no rules those of a row. */
PeriodSearch sweep_plan_open(Study *study, const SweepPlan *plan, int64_t number, int threads);

/* Answers the rows, appending each to the descriptor unless that is negative. */
void sweep_work(Study *study, const SweepPlan *plan, SweepRows *rows, int descriptor);

#endif
