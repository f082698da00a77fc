/* The rows of a table, from a query or else from the main kind's positions, with each game replaced
 * by its value or its outcome. */
#ifndef GRUNDY_CLI_ROWS_H
#define GRUNDY_CLI_ROWS_H

#include "runtime/analysis/table/listing.h"
#include "runtime/api/app.h"

/* Returns false to stop. The values last until it returns. */
typedef bool (*CellVisitor)(void *data, const Value *keys, Cell cell);

typedef struct {
    App *app;
    const Query *query; /* NULL for a listing of `kind` up to `bound` */
    const Kind *kind;
    int64_t bound;
    Heading heading; /* the fields, or the names that the query binds by `for` */
    bool as_outcomes;
    bool keeps_games; /* gives every value as it is */
    Grounds grounds;  /* of the rows so far */
    bool was_cut;     /* no bound was given, and the usual one was out of reach */
} Rows;

/* With a NULL query, lists the main kind as far as --to says. */
Rows rows_new(App *app, const Query *query);

void rows_run(Rows *rows, CellVisitor visit, void *data);

/* Lowers the bound of a listing that was given none, if a fixed effort does not reach it. */
void rows_bound_by_effort(Rows *rows);

/* After an answer, says where the listing stopped if it was cut: in the JSON object just written,
 * or as a line of text, which goes to standard error unless the format is text. */
void rows_report_cut(const Rows *rows, Format format);

/* Works out the first row, however long it takes. Where a fixed effort has brought none, this lets
 * a runaway fail with its cause. */
void rows_insist_on_first(Rows *rows);

/* The cell of the listed kind's position with these fields. Returns false if that is illegal. */
bool rows_cell_at(Rows *rows, const Value *fields, Cell *cell);

/* The whole listing at once, if a kernel can give it, else NULL; it runs from *first. */
const HeapValues *rows_sequence(Rows *rows, int64_t *first);

/* Writes the rows as a table. After a failure, the rows before it are still printed. JSON is left
 * without a final line break. */
void rows_write(Rows *rows, Format format, int64_t columns);

#endif
