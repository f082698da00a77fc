/* table --against. Rows are matched by their keys, never by their order, so a b-file that starts at
 * 1 lines up with a table that starts at 0. */
#ifndef GRUNDY_CLI_AGAINST_H
#define GRUNDY_CLI_AGAINST_H

#include "runtime/analysis/table/rows.h"
#include "runtime/report/table/comparison.h"

/* Without a query or --to, the file says which positions to solve. Fails if no row matches. */
Comparison against_compare(Rows *rows, const char *path);

#endif
