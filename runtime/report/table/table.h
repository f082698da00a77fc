/* Tables in every format, written a row at a time. */
#ifndef GRUNDY_REPORT_TABLE_TABLE_H
#define GRUNDY_REPORT_TABLE_TABLE_H

#include "runtime/analysis/table/terms.h"
#include "runtime/report/table/page.h"

/* One field, in quotes if it needs them. */
void csv_string(Output *output, const char *string);

typedef struct {
    Output *output;
    Heading heading;
    Format format;
    Page *page;   /* for text and LaTeX */
    Text scratch; /* for CSV */
    int64_t row_count;
    int64_t last_index; /* of a b-file */
} TableWriter;

/* `columns` is as for page_new. */
TableWriter table_begin(Pool *pool, Output *output, Heading heading, Format format,
                        int64_t columns);
void table_add(TableWriter *writer, const Value *keys, Cell cell);
void table_add_held(TableWriter *writer, const HeldRows *held);

/* Begins a b-file of a table of two variables, with a comment on how it was read, and adds them. */
TableWriter table_of_terms(Pool *pool, Output *output, const HeldRows *held, TermOrder order);

/* Prints the rows held back for layout, when there will be no more. */
void table_flush(TableWriter *writer);

/* Says so, in a comment, if the rows rest on a statement that was only tested. Returns false if
 * that needs saying and the format has no comments. */
bool table_own_up(TableWriter *writer, Grounds grounds);

/* Flushes; text and JSON then say what the values rest on. JSON has no final line break. */
void table_end(TableWriter *writer, Grounds grounds);

#endif
