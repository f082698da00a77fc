/* Tables for a paper: a fragment to \input, which needs no package. LaTeX alone can neither break a
 * tabular nor set most of Unicode, so a table is cut here into pieces that fit an article's page,
 * and a character that its fonts lack is written as its code. */
#ifndef GRUNDY_REPORT_LATEX_H
#define GRUNDY_REPORT_LATEX_H

#include "runtime/report/output.h"

typedef struct LatexTable LatexTable;

/* The first row is the heading, and the first `keys` columns say which row it is. */
LatexTable *latex_table_new(Pool *pool, size_t keys);
/* Any text, which is copied. A row may be shorter than the heading, but no longer. */
void latex_add_cell(LatexTable *table, const char *text, bool is_bold);
void latex_end_row(LatexTable *table);
/* Frees it too. */
void latex_write_table(Output *output, LatexTable *table);

/* One line. */
void latex_comment(Output *output, const char *text);

#endif
