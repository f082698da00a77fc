/* Who wins a position, and how. `pool` is for scratch strings. */
#ifndef GRUNDY_REPORT_ANSWERS_SOLUTION_H
#define GRUNDY_REPORT_ANSWERS_SOLUTION_H

#include "runtime/report/drawing/drawing.h"
#include "runtime/report/grounds.h"

/* The position, its outcome and its value, in two lines. */
void report_verdict(Output *output, Store *store, const Solution *solution);

typedef enum {
    PARTS_BRIEF, /* a long sum is cut, and large values are not written in binary */
    PARTS_WIDE,  /* a long sum is cut */
    PARTS_ALL,
} PartsStyle;

/* After a blank line, the value of each part and their XOR, if the solution has values. */
void report_parts(Output *output, Pool *pool, Store *store, const Solution *solution,
                  PartsStyle style);

/* After a blank line, the solution's moves, unless it is lost. */
void report_moves(Output *output, Pool *pool, const Drawing *drawing, const Solution *solution,
                  SolveRequest request);

/* A line for each move of the drawn game, with the labels in a column. */
void report_move_rows(Output *output, Pool *pool, const Drawing *drawing, MoveList moves,
                      bool are_numbered);

/* "nim(4) → nim(3)": the part of `game` that is moved in, and what it becomes. */
const char *move_arrow(Pool *pool, Store *store, Value game, const Move *move);

/* The verdict, the drawing, the values of the parts, the winning moves and the grounds. */
void report_solution(Output *output, Pool *pool, Gallery *gallery, const Solution *solution,
                     SolveRequest request);

/* The outcome, then the value and the winning moves if they were asked for, in one line. */
void report_solution_line(Output *output, Store *store, const Solution *solution,
                          SolveRequest request);

void report_solution_json(Output *output, Arena *arena, Gallery *gallery, const Solution *solution);
/* One move of the drawn game, as in a solution's "moves". */
void report_move_json(Output *output, Arena *arena, const Drawing *drawing, const Move *move);

/* The same two without their braces, for objects that have more to say. */
void report_solution_members(Output *output, Arena *arena, Gallery *gallery,
                             const Solution *solution);
void report_move_members(Output *output, Arena *arena, const Drawing *drawing, const Move *move);

/* "sg", a number or null, and where a value may be ∞ also "infinite", its set or null. */
void report_value_members(Output *output, Store *store, bool is_known, bool may_be_infinite,
                          Smith value);

#endif
