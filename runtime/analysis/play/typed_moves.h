/* The move that a player types. */
#ifndef GRUNDY_ANALYSIS_PLAY_TYPED_MOVES_H
#define GRUNDY_ANALYSIS_PLAY_TYPED_MOVES_H

#include "runtime/analysis/drawing/drawing.h"

/* The moves of the game that the text can mean, at least one; a slip is an error. A lone number
 * picks from the menu, or is a result if that is empty. The result lives in `pool`, or with the
 * menu. */
MoveList play_read_move(Study *study, Pool *pool, const Drawing *drawing, MoveList menu,
                        const char *typed);

#endif
