/* The rows of a table, from a query or else from the main kind's positions, with each game replaced
 * by its value or its outcome. */
#ifndef GRUNDY_CLI_ROWS_H
#define GRUNDY_CLI_ROWS_H

#include "runtime/cli/app.h"
#include "runtime/cli/listing.h"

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
} Rows;

/* With a NULL query, lists the main kind as far as --to says. */
Rows rows_new(App *app, const Query *query);

void rows_run(Rows *rows, CellVisitor visit, void *data);

/* Works out the first row, however long it takes. Where a fixed effort has brought none, this lets
 * a runaway fail with its cause. */
void rows_insist_on_first(Rows *rows);

/* The cell of the listed kind's position with these fields. Returns false if that is illegal. */
bool rows_cell_at(Rows *rows, const Value *fields, Cell *cell);

/* The whole listing at once, if a kernel can give it, else NULL; it runs from *first. */
const HeapValues *rows_sequence(Rows *rows, int64_t *first);

/* Writes the rows as a table. After a failure, the rows before it are still printed. */
void rows_write(Rows *rows, Format format, int64_t columns);

#endif
