/* The rows of a table, from a query or else from the main kind's positions, with each game replaced
 * by its value or its outcome. */
#ifndef GRUNDY_ANALYSIS_TABLE_ROWS_H
#define GRUNDY_ANALYSIS_TABLE_ROWS_H

#include "runtime/analysis/table/cell.h"
#include "runtime/analysis/table/listing.h"
#include "runtime/session/study.h"

/* Returns false to stop. The values last until it returns. */
typedef bool (*CellVisitor)(void *data, const Value *keys, Cell cell);

typedef struct {
    const Query *query; /* NULL to list the main kind */
    int64_t to;         /* the last key, or -1 */
    bool outcomes;
    bool is_saved; /* under a checkpoint */
} RowsRequest;

typedef struct {
    Study *study;
    RowsRequest request;
    const Query *query; /* NULL for a listing of `kind` up to `bound` */
    const Kind *kind;
    int64_t bound;
    Heading heading; /* the fields, or the names that the query binds by `for` */
    bool as_outcomes;
    bool keeps_games; /* gives every value as it is */
    Grounds grounds;  /* of the rows so far */
    bool was_cut;     /* no bound was given, and the usual one was out of reach */
} Rows;

Rows rows_new(Study *study, RowsRequest request);

void rows_run(Rows *rows, CellVisitor visit, void *data);

/* Rows that follow one another in a listing, as cells of a solver's array. */
typedef struct {
    NativeView view;
    int64_t first, stride, most;
} Stretch;

/* Takes rows up to the first that the view does not know, and returns how many. */
typedef int64_t (*StretchVisitor)(void *data, const Stretch *stretch);

/* The same for a caller that needs no keys, and can take many rows at once. */
void rows_run_in_stretches(Rows *rows, CellVisitor visit, StretchVisitor visit_stretch, void *data);

/* Lowers the bound of a listing that was given none, if a fixed effort does not reach it. */
void rows_bound_by_effort(Rows *rows);

/* The bound, if that has lowered it; else -1. */
static inline int64_t rows_stopped_at(const Rows *rows) {
    return rows->was_cut ? rows->bound : -1;
}

/* Works out the first row, however long it takes. Where a fixed effort has brought none, this lets
 * a runaway fail with its cause. */
void rows_insist_on_first(Rows *rows);

/* For a bound that comes with a query. */
_Noreturn void rows_refuse_bound(Context *context);

/* The cell that stands for this value. It may be in the study's arena. */
Cell rows_cell_of(Rows *rows, Value value);

/* Copies out those of a query's variables that the heading names. */
void rows_pick_keys(const Rows *rows, const Row *row, Value *keys);

/* The cell of the listed kind's position with these fields. Returns false if that is illegal. */
bool rows_cell_at(Rows *rows, const Value *fields, Cell *cell);

/* The whole listing at once, if a kernel can give it, else NULL; it runs from *first. */
const HeapValues *rows_sequence(Rows *rows, int64_t *first);

#endif
