/* The numbers that a game is written with: all that can be known of it without solving. */
#ifndef GRUNDY_SOLVE_MOVES_NUMBERS_H
#define GRUNDY_SOLVE_MOVES_NUMBERS_H

#include "runtime/vm/machine.h"

enum { MOST_NUMBERS = 64 };

typedef struct {
    int64_t items[MOST_NUMBERS]; /* the first, in the order written */
    int count;
    int64_t length; /* how many values there are in all, of any type */
    uint64_t
        size; /* the total of all their magnitudes, and of the length; it stops at UINT64_MAX */
} Numbers;

Numbers numbers_in(Machine *machine, Value value);

#endif
