/* What a table is made of. A row is a key for each variable, and then a cell. */
#ifndef GRUNDY_ANALYSIS_TABLE_CELL_H
#define GRUNDY_ANALYSIS_TABLE_CELL_H

#include "runtime/position/print.h"
#include "runtime/solve/solver.h"

typedef struct {
    Value value;      /* unless there is an outcome */
    char outcome;     /* 'P', 'N', 'D', or 0 */
    bool is_infinite; /* Smith's ∞, whose set is the value */
} Cell;

typedef struct {
    Store *store;
    const char **variables;
    size_t variable_count;
} Heading;

static inline Cell cell_of(Value value) {
    return (Cell){.value = value};
}

static inline Cell cell_of_smith(Smith smith) {
    return smith.set == NULL
               ? cell_of(value_integer(smith.number))
               : (Cell){.value = {.list = smith.set, .type = VALUE_LIST}, .is_infinite = true};
}

static inline bool cell_is_number(Cell cell) {
    return cell.outcome == 0 && cell.value.type == VALUE_INTEGER;
}

/* In the language's notation, or like ∞{0, 2}. */
void cell_print(Text *text, Store *store, Cell cell, PrintStyle style);

#endif
