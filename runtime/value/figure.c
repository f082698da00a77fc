#include "runtime/value/figure.h"

#include <string.h>

#include "runtime/value/board/board.h"
#include "runtime/value/graph/graph_value.h"

const FigureSort *figure_sort(Value figure) {
    return figure.type == VALUE_BOARD ? &board_sort : &graph_sort;
}

Value figure_copy(Arena *arena, Value figure) {
    Figure *copy = figure_new(arena, figure.figure->length);
    context_spend(pool_context(arena->pool), copy->length / 16);
    memcpy(copy->words, figure.figure->words, (size_t)copy->length * sizeof(uint64_t));
    return (Value){.figure = copy, .type = figure.type};
}

int figure_compare(const Figure *left, const Figure *right) {
    if (left->length != right->length) {
        return left->length < right->length ? -1 : 1;
    }
    for (int64_t i = 0; i < left->length; i++) {
        if (left->words[i] != right->words[i]) {
            return left->words[i] < right->words[i] ? -1 : 1;
        }
    }
    return 0;
}
