/* Heap games for tests: ways to write them down, and a brute force that follows the definition of
 * a HeapTerm and shares no code with the solver. */
#ifndef GRUNDY_TESTS_UNIT_HEAP_GAMES_H
#define GRUNDY_TESTS_UNIT_HEAP_GAMES_H

#include "runtime/solve/heap/heap.h"

#define ANY_HEAP ((Progression){1, UNBOUNDED, 1})

/* Owns its context and its memory. */
typedef struct {
    Budget budget;
    Context context;
    Pool *pool;
    VEC(HeapTerm) terms;
    bool (*is_listed)(int64_t take); /* NULL without listed rules */
    int64_t first_heap;
    int64_t largest_listed, listings; /* what solvers have asked for */
    uint64_t seed;
} HeapGame;

HeapGame *heap_game_new(uint64_t seed);
void heap_game_free(HeapGame *game);

/* The term may be changed until the next is added. */
HeapTerm *heap_game_add(HeapGame *game, int parts, Progression takes);
/* Takes that leave one heap or none. */
void heap_game_subtract(HeapGame *game, Progression takes);
/* A code such as "0.137", "4!.0" or "0.3[07]". */
HeapGame *heap_game_of_code(const char *code);

int64_t heap_game_random(HeapGame *game, int64_t low, int64_t high);
/* Adds a few terms. Of `features`, 1 allows long ranges, 2 guards, 4 limits, 8 unequal parts. */
void heap_game_add_random(HeapGame *game, int most_parts, unsigned features);

HeapSolver *heap_game_solver(HeapGame *game, bool portable);

/* Visits every move of the terms, term by term, small takes first. */
void heap_game_moves(const HeapGame *game, int64_t heap, HeapMoveVisitor visit, void *data);
bool heap_game_has_move(const HeapTerm *term, int64_t heap, const int64_t *parts);
/* The values of heaps 0 to count - 1. */
const int64_t *heap_game_values(HeapGame *game, int64_t count);

#endif
