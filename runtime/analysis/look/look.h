/* A first look at a game. Each part gets a fixed allowance of work and is left out, or cut short,
 * if that does not suffice, so that the look is quick and the same on every machine. */
#ifndef GRUNDY_ANALYSIS_LOOK_LOOK_H
#define GRUNDY_ANALYSIS_LOOK_LOOK_H

#include "runtime/analysis/period/sequence.h"
#include "runtime/analysis/table/held.h"
#include "runtime/session/params.h"

typedef struct {
    Setup setup;
    const char *title;
    const Kind *kind; /* the main one; may be NULL */
    bool has_table;
    HeldRows values;
    int64_t columns;      /* at which a sequence is folded */
    const char *obstacle; /* why some values are missing */
    bool used_symmetry;   /* by the time that the values were found */
    bool has_period, period_is_final;
    PeriodAnswer period;
    bool has_start, start_is_long;
    Solution start;
} Look;

/* Tells the warnings about the file. A false symmetry or formula is an error. */
Look look_begin(Study *study);

/* The parts, which can be shown as they come. A brief search for the period is enough to fold the
 * values, and may be followed by a full one. */
void look_for_period(Study *study, Look *look, bool is_brief);
/* After a failure, the values before it are still there. */
void look_at_values(Study *study, Look *look);
void look_at_start(Study *study, Look *look);

#endif
