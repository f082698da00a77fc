#include "runtime/solve/grid/box.h"

void box_lay_out(Box *box, int64_t row_unit) {
    box->breadth = 1;
    box->filled = 0;
    box->lead_has_grown = false;
    for (int i = box->last; i >= 0; i--) {
        int64_t unit = i == box->last ? row_unit : 1;
        box->row[i] = 0;
        box->extent[i] = (box->room[box->field[i]] + unit - 1) / unit * unit;
        box->stride[i] = box->breadth < 1e18 ? (int64_t)box->breadth : 0;
        box->breadth *= i > 0 ? (double)box->extent[i] : 1;
    }
}

void box_next_row(Box *box) {
    box->filled += box->extent[box->last];
    int i = box->last - 1;
    for (; i > 0 && box->row[i] + 1 == box->extent[i]; i--) {
        box->row[i] = 0;
    }
    box->row[i]++;
}

int64_t box_distance(const Box *box, const int64_t *vector) {
    return box_spans(box, vector) ? box_index(box, vector) : 0;
}
