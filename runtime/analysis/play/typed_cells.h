/* A move that is typed as cells of the drawing, such as `a1 b1`, or with its picture, as in
 * `cover a1 b1 on board 2`. */
#ifndef GRUNDY_ANALYSIS_PLAY_TYPED_CELLS_H
#define GRUNDY_ANALYSIS_PLAY_TYPED_CELLS_H

#include "runtime/analysis/drawing/drawing.h"

/* The smallest moves on all of those cells. There are none if the text is no such move. If it looks
 * like one, but fits no move, that is an error when `is_sure`. */
MoveList typed_cells_read(Study *study, Pool *pool, const Drawing *drawing, const char *text,
                          bool is_sure);

#endif
