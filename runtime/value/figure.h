/* What boards and graphs have in common. To the rest of the program each is a string of words,
 * which can be copied, compared and stored without knowing what it means. */
#ifndef GRUNDY_VALUE_FIGURE_H
#define GRUNDY_VALUE_FIGURE_H

#include "runtime/text/text.h"
#include "runtime/value/value.h"

/* The changes of a position's figures that its rules cannot notice. Each needs those above it. */
typedef enum {
    LIKENESS_NONE,
    LIKENESS_SHIFTED,  /* boards, all moved together */
    LIKENESS_MIRRORED, /* also left to right, and top to bottom */
    LIKENESS_FULL,     /* also turned; and a graph with its vertices renumbered */
} Likeness;

typedef struct {
    /* As an expression. In a field, it may be one that only such a field would take. */
    void (*print)(Text *text, const Figure *figure, bool is_brief, bool is_field);
    /* Its cells or vertices, for `len`. */
    int64_t (*size)(const Figure *figure);
    /* A guess at how hard a game on it is. */
    uint64_t (*weight)(const Figure *figure);
    /* Replaces figures of one position, all of this sort, by twins that look the same to rules of
     * that likeness. Positions that are alike should get the same twins, but need not. */
    void (*make_canonical)(Arena *arena, Value *figures, size_t count, Likeness likeness);
} FigureSort;

const FigureSort *figure_sort(Value figure);

/* With words that the caller fills in. */
static inline Figure *figure_new(Arena *arena, int64_t length) {
    Figure *figure = arena_alloc(arena, (uint64_t)length + 1, sizeof(uint64_t));
    figure->length = length;
    return figure;
}

Value figure_copy(Arena *arena, Value figure);

/* Of two of one sort. The order is the same in every run, but has no meaning. */
int figure_compare(const Figure *left, const Figure *right);

#endif
