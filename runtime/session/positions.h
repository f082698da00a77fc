/* The position that a user names, piece by piece. Games are added up, and any other value fills the
 * main kind's fields in turn. Results live in the study's arena, and scratch in `pool`. */
#ifndef GRUNDY_SESSION_POSITIONS_H
#define GRUNDY_SESSION_POSITIONS_H

#include "runtime/formats/numbers/cells.h"
#include "runtime/session/study.h"

/* Values on their way into positions. Start with the first two members. */
typedef struct {
    Study *study;
    Pool *pool;
    Values given;
    size_t next;
    size_t run_start; /* the first value after the last game */
    const char *name; /* of what is typed, in messages; NULL for "<position>" */
} Filling;

void position_give(Filling *filling, Value value);
/* Numbers, an expression, or @FILE. */
void position_give_typed(Filling *filling, const char *word);
/* Whether it begins as only a position can: with numbers, a picture or a graph's word. */
bool position_is_bare(Study *study, const char *word);
Value position_sum(Filling *filling);

/* Fails, naming the condition, if these fields are illegal. */
Position position_build(Study *study, const Kind *kind, const Value *given);

/* A line of bare numbers, or one expression. */
Value position_of_line(Study *study, Pool *pool, const Source *line);

/* The same for one line of many, which share their `cells`. */
Value position_of_row(Study *study, Pool *pool, Cells *cells, const Source *line);

/* The file's `start`; else its main kind, if that has no fields. Returns false if neither. */
bool position_start(Study *study, Value *game);

/* A position of the kind as it might be typed, for hints: 'wythoff(3, 5)'. */
const char *position_sample(Pool *pool, const Kind *kind);

#endif
