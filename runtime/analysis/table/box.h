/* The box that holds a table whose variables all run over ranges. It may have holes. */
#ifndef GRUNDY_ANALYSIS_TABLE_BOX_H
#define GRUNDY_ANALYSIS_TABLE_BOX_H

#include "runtime/analysis/table/rows.h"

typedef struct {
    int64_t first, size; /* the size is at least 1 */
    bool is_truth;
} Axis;

typedef struct {
    Axis *axes; /* one for each variable */
    size_t count;
} TableBox;

/* It has no axes if the table has no such box. */
TableBox box_around(const Rows *rows);

/* The table's query, with each range cut down to its axis in `part`. */
const Query *box_narrow(const Rows *rows, TableBox part);

#endif
