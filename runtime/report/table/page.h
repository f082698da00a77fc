/* A table for people. Columns can be lined up only once their contents are known, so rows gather
 * into a page, and each page is laid out by itself: a folded sequence, a grid, or plain rows. */
#ifndef GRUNDY_REPORT_TABLE_PAGE_H
#define GRUNDY_REPORT_TABLE_PAGE_H

#include "runtime/report/table/cell.h"

typedef struct Page Page;

/* As text or LaTeX. A sequence is folded every `columns` values; 0 leaves that to the page. */
Page *page_new(Pool *pool, Output *output, Heading heading, Format format, int64_t columns);
void page_add(Page *page, const Value *keys, Cell cell);
/* Prints the rows that have gathered. */
void page_flush(Page *page);

#endif
