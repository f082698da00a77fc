/* A table of two variables as one sequence, in the ways of the OEIS. */
#ifndef GRUNDY_ANALYSIS_TABLE_TERMS_H
#define GRUNDY_ANALYSIS_TABLE_TERMS_H

#include "runtime/analysis/table/held.h"

typedef enum {
    ORDER_UNSAID, /* by rows, but only for a triangle */
    ORDER_ROWS,
    ORDER_ANTIDIAGONALS /* downwards: T(0, 0), T(0, 1), T(1, 0), ... */
} TermOrder;

typedef struct {
    TermOrder order;
    bool is_rectangle;
    int64_t offset; /* the first term's index, which is the first line's number */
    size_t count;
    const size_t *rows; /* the held row for each term */
} Terms;

/* Fails if the table cannot be read so. Antidiagonals that it cuts short are left out. */
Terms terms_of(Pool *pool, const HeldRows *held, TermOrder order);

static inline const char *term_order_name(TermOrder order) {
    return order == ORDER_ANTIDIAGONALS ? "antidiagonals" : "rows";
}

#endif
