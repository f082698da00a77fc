/* A position that is only numbers, seen as a row of stones for each, and a move as the stones that
 * it takes. This is for kinds that have no picture of their own. */
#ifndef GRUNDY_ANALYSIS_DRAWING_HEAPS_H
#define GRUNDY_ANALYSIS_DRAWING_HEAPS_H

#include "runtime/position/store.h"
#include "runtime/solve/solver.h"

enum { MOST_HEAP_ROWS = 24 };

/* Not every number counts stones: it may name a vertex, say. So a kind is judged by its moves. */
typedef enum {
    LOOK_UNJUDGED,
    LOOK_NONE,
    LOOK_STONES,
    LOOK_PINS /* some move takes from the middle of a row, and leaves two */
} HeapLook;

typedef struct {
    size_t field;
    int64_t index; /* in a list or a bag */
    int64_t count;
} HeapRow;

typedef struct {
    const Kind *kind;
    HeapRow rows[MOST_HEAP_ROWS];
    size_t count;
} Heaps;

/* Of each row, the stones from `from` up to `to`. A row that is split and loses none has both at
 * the cut; one that is left alone has both at 0. */
typedef struct {
    int64_t from[MOST_HEAP_ROWS], to[MOST_HEAP_ROWS];
    bool splits;
    bool adds;   /* some row gains stones */
    bool shifts; /* a list changes its length, so which row is which is a guess */
} Taking;

/* Returns false unless the fields are a few natural numbers, or lists or bags of them. */
bool heaps_of(Store *store, Arena *arena, Position position, Heaps *heaps);

/* Returns false if the result cannot be had by taking stones, or by splitting one row. */
bool heaps_taking(Store *store, Arena *arena, const Heaps *before, Value result, Taking *taking);

/* `looks` has an entry for each kind. One is judged by the first of its moves that are seen, and
 * is drawn if at least half of those take stones, unless each shortens a list. */
void heaps_judge(Store *store, Pool *pool, HeapLook *looks, Value game, MoveList moves);

#endif
