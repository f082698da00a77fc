/* The two tables that a Grid may keep. Each lives in its own pool and has a fixed box. */
#ifndef GRUNDY_SOLVE_GRID_TABLES_H
#define GRUNDY_SOLVE_GRID_TABLES_H

#include "runtime/solve/grid/box.h"
#include "runtime/solve/state.h"

typedef struct GridMethod GridMethod;

typedef struct {
    Solver *solver;
    const Kind *kind;
    const GridMethod *method;
    const GridShape *declared;
    const Packing *packing;
    unsigned failed_leads; /* a bit for each field that has not done as the first axis */
    Pool *pool;            /* NULL until there is a table */
    Box box;
    const GridShape *shape; /* in the order of the axes */
    void *cells;            /* in the order of the box */
    void *workings;         /* the method's own */
} GridTable;

struct GridMethod {
    int64_t row_unit;
    /* About how much memory it needs to fill a box as far as `first` along the first axis. */
    double (*bytes_needed)(const GridShape *declared, const Box *box, int64_t first);
    void (*start)(GridTable *table);
    /* Fails with ERROR_INPUT if the rules turn out not to suit it. */
    void (*fill_row)(GridTable *table);
};

/* Cells are uint32_t values. */
extern const GridMethod grid_values;
/* Cells are bits, set for a lost position. */
extern const GridMethod grid_outcomes;
bool grid_outcomes_suit(const GridShape *shape);

#define ILLEGAL_CELL UINT32_MAX

/* The position in the row in hand at this place; NO_POSITION if that is illegal. */
Position grid_table_position(const GridTable *table, int64_t last);

static inline bool grid_table_is_legal(const GridTable *table, int64_t last) {
    return table->kind->guard == NULL || grid_table_position(table, last) != NO_POSITION;
}

void grid_table_read_large(const GridTable *table, Position position, int64_t *fields);

static inline void grid_table_fields(const GridTable *table, Position position, int64_t *fields) {
    if (UNLIKELY((position & INTERNED_BIT) || !packing_is_row(table->packing, position))) {
        grid_table_read_large(table, position, fields);
    } else {
        unpack_row(table->packing, position, fields);
    }
}

/* The position's index if that is below `end`, else -1. */
static inline int64_t grid_table_find_below(const GridTable *table, Position position,
                                            int64_t end) {
    int64_t fields[MAX_GRID_FIELDS] = {0};
    grid_table_fields(table, position, fields);
    int64_t index = box_locate(&table->box, fields);
    return index < end ? index : -1;
}

/* -1 if the table does not hold the position yet. */
static inline int64_t grid_table_find(const GridTable *table, Position position) {
    return table->pool == NULL ? -1 : grid_table_find_below(table, position, table->box.filled);
}

#endif
