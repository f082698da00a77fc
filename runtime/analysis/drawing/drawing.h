/* How a game looks: the sketches of its parts, gathered into pictures. The parts that lie on one
 * board share a picture; a text or a graph has its own. */
#ifndef GRUNDY_ANALYSIS_DRAWING_DRAWING_H
#define GRUNDY_ANALYSIS_DRAWING_DRAWING_H

#include "runtime/analysis/drawing/gallery.h"

/* Of a part that has no move, and that a match has dropped from its game. */
enum { NO_PART = -1 };

/* Between a move and the number of its picture, as it is both written and typed. */
#define ON_BOARD " on board "

typedef struct {
    const Sketch *sketch;
    int64_t part;
} Patch;

typedef struct {
    SketchType type;
    int64_t height, width;
    bool is_shown;      /* by a `show`, rather than from fields */
    VEC(Patch) patches; /* no two share a cell */
    int64_t origin;     /* the picture at the start of a match that this has come from */
} Picture;

typedef struct {
    Gallery *gallery;
    Value game;
    VEC(Picture) pictures; /* none if no part is drawn */
} Drawing;

/* A part joins a picture unless it would overlap what is there. */
Drawing drawing_of(Pool *pool, Gallery *gallery, Value game);

/* Each picture keeps its place and its size, and the move's result stays in the picture of its
 * part. `after` may lack some parts of that result; they are still drawn. */
Drawing drawing_after(Pool *pool, const Drawing *before, const Move *move, Value after);

/* The index of the picture that holds a part, or -1. */
int64_t drawing_picture_of(const Drawing *drawing, int64_t part);

/* Whether the pictures say all that the position's name does. */
bool drawing_is_whole(const Drawing *drawing);

/* A strip that a kind shows has no names for its cells, since the rules have numbers for them. */
static inline bool picture_has_margins(const Picture *picture) {
    return picture->type != SKETCH_GRAPH && (!picture->is_shown || picture->height > 1);
}

bool drawing_has_margins(const Drawing *drawing);

#endif
