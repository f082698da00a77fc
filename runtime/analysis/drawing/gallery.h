/* The sketches of the positions in one answer. A `show` runs under the params of the moment, so the
 * positions of kinds that have one are added while the question is asked. Any other is sketched
 * from its fields, whenever it is wanted. */
#ifndef GRUNDY_ANALYSIS_DRAWING_GALLERY_H
#define GRUNDY_ANALYSIS_DRAWING_GALLERY_H

#include "runtime/analysis/drawing/sketch.h"
#include "runtime/analysis/explain/explanation.h"
#include "runtime/session/study.h"

/* A longer sum is not drawn. */
enum { MOST_PARTS_DRAWN = 1000 };

typedef struct {
    bool is_tried;
    const Sketch *sketch;
} Exhibit;

typedef struct {
    Store *store;
    Arena arena;
    Interner positions, strings;
    VEC(Exhibit) exhibits; /* by the number of the position */
    bool has_warned;
} Gallery;

Gallery *gallery_new(Pool *pool, Store *store);

/* A `show` that fails is a warning, and one that takes too long draws nothing. */
void gallery_add_game(Gallery *gallery, Study *study, Value game);
/* What the moves of a game, which has been added, lead to. */
void gallery_add_moves(Gallery *gallery, Study *study, Value game, const Move *moves, size_t count);
void gallery_add_solution(Gallery *gallery, Study *study, const Solution *solution);
void gallery_add_explanation(Gallery *gallery, Study *study, const Explanation *explanation);

/* NULL if the position is not drawn. */
const Sketch *gallery_sketch(Gallery *gallery, Position position);

#endif
