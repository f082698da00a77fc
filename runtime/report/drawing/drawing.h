/* Drawings, and what moves touch in them. Nothing is written for a game that is not drawn. */
#ifndef GRUNDY_REPORT_DRAWING_DRAWING_H
#define GRUNDY_REPORT_DRAWING_DRAWING_H

#include "runtime/analysis/drawing/drawing.h"
#include "runtime/analysis/drawing/heaps.h"
#include "runtime/analysis/drawing/touch.h"
#include "runtime/report/output.h"

/* text.c. Those that return a truth say whether they wrote anything. */

/* After a blank line, the pictures side by side. */
bool report_drawing(Output *output, const Drawing *drawing);
/* Bare lines for a node of a graph, unless they would be too large for one. */
bool report_small_drawing(Output *output, const Drawing *drawing);

/* After a blank line, a picture for each of the first few moves, with its cells marked. */
void report_move_pictures(Output *output, const Drawing *drawing, MoveList moves);

/* A move's label, or else the names of its cells, and its picture if there are several. NULL if it
 * has neither. */
const char *move_caption(Pool *pool, const Drawing *drawing, const Move *move);

/* Numbered captions in columns, if the pictures say the rest and the captions all differ. */
bool report_move_menu(Output *output, const Drawing *drawing, MoveList moves);

/* neighbours.c: after a blank line, each vertex of the graphs with its neighbours. A name that
 * lists the edges says as much, but is hard to play from. */
bool report_neighbours(Output *output, const Drawing *drawing);

/* json.c: the members "drawing" and "touches". `touch` may be NULL. */

void report_drawing_json(Output *output, const Drawing *drawing);
void report_touch_json(Output *output, const Drawing *drawing, const Touch *touch);
void report_move_touch_json(Output *output, const Drawing *drawing, const Move *move);

/* heaps.c: the members "heaps", and "takes" with "exact" and "mirrors". */

void report_heaps_json(Output *output, Arena *arena, const Drawing *drawing, const HeapLook *looks);
void report_taking_json(Output *output, Arena *arena, const Drawing *drawing, const HeapLook *looks,
                        const Move *move);

#endif
