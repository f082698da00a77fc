/* What a move changes in the sketch of the part that it is made in. */
#ifndef GRUNDY_ANALYSIS_DRAWING_TOUCH_H
#define GRUNDY_ANALYSIS_DRAWING_TOUCH_H

#include "runtime/analysis/drawing/gallery.h"

typedef struct {
    SketchType type;
    int64_t part;
    Value cells; /* a board */
    /* Those that a player would point at: the boards that the rule binds, where they lie wholly
     * among the changed cells. Failing that, all of them. */
    Value chosen;
    Value vertices; /* a list of their names */
    Value edges;    /* a list of pairs of names */
} Touch;

/* In `pool`. NULL unless the part and all that it becomes are drawn, and in a way that can be
 * compared. */
const Touch *touch_of(Pool *pool, Gallery *gallery, Value game, const Move *move);

/* A copy in the arena. Accepts NULL. */
const Touch *touch_keep(Arena *arena, const Touch *touch);

#endif
