/* The method for a sequence with no sparse space, whose every split has to be looked at. */
#ifndef GRUNDY_SOLVE_HEAP_OCTAL_DENSE_H
#define GRUNDY_SOLVE_HEAP_OCTAL_DENSE_H

#include "runtime/solve/heap/octal/sequence.h"

/* The values again, in the forms that the loops read best. */
typedef struct {
    uint16_t *whole;
    uint8_t *low, *high; /* the last four bits, and the others */
} DenseCopy;

/* All zeros to begin with. */
typedef struct {
    void *memory;
    DenseCopy forwards, backwards;
    int64_t count;
    int64_t class_size; /* the room for the heaps of each remainder */
} Dense;

/* Whether it can take the heap after the last known one, and would pay. */
bool dense_suits(const Sequence *sequence);

uint32_t dense_next_value(const Sequence *sequence, Dense *dense);

#endif
