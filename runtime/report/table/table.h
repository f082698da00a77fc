/* Tables in every format, written a row at a time. */
#ifndef GRUNDY_REPORT_TABLE_H
#define GRUNDY_REPORT_TABLE_H

#include "runtime/report/table/page.h"

/* One field, in quotes if it needs them. */
void csv_string(Output *output, const char *string);

typedef struct {
    Output *output;
    Heading heading;
    Format format;
    Page *page;   /* for text */
    Text scratch; /* for CSV */
    int64_t row_count;
    int64_t last_index; /* of a b-file */
} TableWriter;

/* `columns` is as for page_new. */
TableWriter table_begin(Pool *pool, Output *output, Heading heading, Format format,
                        int64_t columns);
void table_add(TableWriter *writer, const Value *keys, Cell cell);

/* Prints the rows held back for layout, when there will be no more. */
void table_flush(TableWriter *writer);

/* For CSV, a b-file and a table that is cut short, where table_end does not say it: says so if the
 * rows rest on a statement that was only tested. A b-file gets a comment, and the others a note. */
void table_own_up(TableWriter *writer, Grounds grounds, Output *notes);

/* Flushes, and says what the values rest on. JSON is left without a final line break. */
void table_end(TableWriter *writer, Grounds grounds);

#endif
