/* The period of a table's values. A theorem is asked when they are the heaps of one kind; any other
 * sequence is computed, and searched for a conjecture. */
#ifndef GRUNDY_CLI_SEQUENCE_H
#define GRUNDY_CLI_SEQUENCE_H

#include "runtime/analysis/table/rows.h"
#include "runtime/report/answers/period.h"

typedef struct {
    Rows rows;
    PeriodAnswer answer;
    Integers values;          /* gathered for a conjecture */
    int64_t first;            /* the index of the first of them */
    Interner infinite_values; /* number i stands among the values as -1 - i */
} PeriodSearch;

/* With a NULL query, about the main kind. */
PeriodSearch period_search_new(App *app, const Query *query);

/* A Task on a PeriodSearch. */
void period_search_run(void *data);

/* A Task that fills in the answer after a search was cut short, from what it had computed. */
void period_search_salvage(void *data);

#endif
