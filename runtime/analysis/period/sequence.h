/* The period of a table's values. A theorem is asked when they are the heaps of one kind; any other
 * sequence is computed, and searched for a conjecture. */
#ifndef GRUNDY_ANALYSIS_PERIOD_SEQUENCE_H
#define GRUNDY_ANALYSIS_PERIOD_SEQUENCE_H

#include "runtime/analysis/table/rows.h"

typedef struct {
    PeriodReport report;
    bool of_outcomes; /* the values stand for P, N and D, so none is the largest */
    bool of_margins;
    bool has_infinite; /* some value is ∞, so again none is the largest */
    bool used_symmetry;
} PeriodAnswer;

typedef struct {
    Rows rows;
    PeriodAnswer answer;
    Integers values;          /* gathered for a conjecture */
    int64_t first;            /* the index of the first of them */
    Interner infinite_values; /* number i stands among the values as -1 - i */
} PeriodSearch;

PeriodSearch period_search_new(Study *study, RowsRequest request);

/* A Task on a PeriodSearch. */
void period_search_run(void *data);

/* A Task that fills in the answer after a search was cut short, from what it had computed. */
void period_search_salvage(void *data);

#endif
