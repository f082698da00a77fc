/* A move that is typed as cells of the drawing, such as `a1 b1`. */
#ifndef GRUNDY_ANALYSIS_PLAY_TYPED_CELLS_H
#define GRUNDY_ANALYSIS_PLAY_TYPED_CELLS_H

#include "runtime/analysis/drawing/drawing.h"

/* The smallest moves on all of those cells. There are none if the text is not such a list. If it is
 * one, but fits no move, that is an error when `is_sure`. */
MoveList typed_cells_read(Study *study, Pool *pool, const Drawing *drawing, const char *text,
                          bool is_sure);

#endif
