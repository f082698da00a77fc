/* How one position looks: a grid of marks, or a graph. */
#ifndef GRUNDY_ANALYSIS_DRAWING_SKETCH_H
#define GRUNDY_ANALYSIS_DRAWING_SKETCH_H

#include "runtime/position/store.h"
#include "runtime/value/board/board.h"

typedef enum { SKETCH_BOARD, SKETCH_TEXT, SKETCH_GRAPH } SketchType;

/* The numbers of two marks, which stand for an empty cell: none at all, and a dot. */
enum { MARK_BLANK, MARK_DOT };

typedef struct {
    SketchType type;
    const Kind *kind;
    int64_t height, width; /* from row 0 and column 0 */
    Value figure;          /* all the cells of its boards, or the graph */
    const Value *boards;   /* each with a mark of its own */
    const char **names;    /* of those, if they are fields; else NULL */
    int64_t board_count;
    uint32_t *holders;       /* of each, a bit for each board that it lies within */
    const uint32_t *marks;   /* of a text, row by row */
    const Interner *strings; /* that those stand for */
} Sketch;

/* Starts the strings that the marks of texts are numbered in. */
Interner sketch_new_strings(Pool *pool);

/* Of a position's boards, or else of its first graph. NULL if it has neither. */
const Sketch *sketch_of_fields(Arena *arena, const Kind *kind, const Value *fields);

/* Of what the kind's `show` gave. NULL if that is too large; fails if it is no picture. */
const Sketch *sketch_of_shown(Arena *arena, Arena *scratch, Interner *strings, const Kind *kind,
                              Value shown);

/* NULL where there is none. */
const char *sketch_mark(const Sketch *sketch, int64_t row, int64_t column);

/* The mark of a sketch's board of this index, and of a cell that boards share by crossing. */
const char *sketch_board_mark(const Sketch *sketch, int64_t index);
#define SHARED_MARK "+"

static inline uint32_t sketch_text_mark(const Sketch *text, int64_t row, int64_t column) {
    bool is_inside = row < text->height && column >= 0 && column < text->width;
    return is_inside ? text->marks[row * text->width + column] : MARK_BLANK;
}

#endif
