/* A table of positions, with an axis for each field and the last axis varying fastest. It is filled
 * in that order, a row at a time; the first axis has no bound, so the table grows along it at no
 * cost. Vectors are in the order of the axes unless they are called fields. */
#ifndef GRUNDY_SOLVE_GRID_BOX_H
#define GRUNDY_SOLVE_GRID_BOX_H

#include "runtime/shape/shape.h"

typedef struct {
    int last;                        /* the index of the last axis */
    int field[MAX_GRID_FIELDS];      /* along each axis */
    int64_t room[MAX_GRID_FIELDS];   /* by field: one more than the largest that is wanted */
    bool lead_has_grown;             /* the room of the first axis, since the box was laid out */
    int64_t extent[MAX_GRID_FIELDS]; /* from the second axis on */
    int64_t stride[MAX_GRID_FIELDS];
    double breadth;               /* stride[0], even where that would overflow */
    int64_t row[MAX_GRID_FIELDS]; /* the first position not yet filled */
    int64_t filled;               /* its index */
} Box;

static inline void box_by_axis(const Box *box, const int64_t *fields, int64_t *vector) {
    for (int i = 0; i <= box->last; i++) {
        vector[i] = fields[box->field[i]];
    }
}

static inline bool box_spans(const Box *box, const int64_t *vector) {
    for (int i = 1; i <= box->last; i++) {
        if (vector[i] >= box->extent[i]) {
            return false;
        }
    }
    return true;
}

static inline int64_t box_index(const Box *box, const int64_t *vector) {
    int64_t index = 0;
    for (int i = 0; i <= box->last; i++) {
        index += vector[i] * box->stride[i];
    }
    return index;
}

/* The index of a position; INT64_MAX if it is outside the box, or far beyond the row in hand. */
static inline int64_t box_locate(const Box *box, const int64_t *fields) {
    int64_t first = fields[box->field[0]];
    if (first > box->row[0]) {
        return INT64_MAX;
    }
    int64_t index = first * box->stride[0];
    for (int i = box->last; i > 0; i--) {
        int64_t along = fields[box->field[i]];
        if (along >= box->extent[i]) {
            return INT64_MAX;
        }
        index += along * box->stride[i];
    }
    return index;
}

/* Makes the box an empty one of its fields and room. Rows are a multiple of `row_unit` long. */
void box_lay_out(Box *box, int64_t row_unit);

void box_next_row(Box *box);

/* Whether a step back by `vector` from the row in hand stays at or above `floor`, along every axis
 * but the last. `floor` may be NULL for 0. */
static inline bool box_row_reaches(const Box *box, const int64_t *vector, const int64_t *floor) {
    for (int i = 0; i < box->last; i++) {
        if (box->row[i] - vector[i] < (floor != NULL ? floor[i] : 0)) {
            return false;
        }
    }
    return true;
}

/* How far back in the layout a vector leads; 0 if it always leads out of the box. */
int64_t box_distance(const Box *box, const int64_t *vector);

#endif
