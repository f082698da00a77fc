/* The method that always works: one heap at a time, with or without a sparse space. */
#ifndef GRUNDY_SOLVE_HEAP_OCTAL_SINGLE_H
#define GRUNDY_SOLVE_HEAP_OCTAL_SINGLE_H

#include "runtime/solve/heap/octal/sequence.h"

/* Scratch space; all zeros to begin with. */
typedef struct {
    uint8_t *seen;
    size_t size;
} SingleScratch;

/* The value of the heap after the last known one. */
uint32_t single_next_value(const Sequence *sequence, SingleScratch *scratch);

/* Marks that heap's options that are not splits. */
void single_mark_unsplit(const Sequence *sequence, uint8_t *seen);

#endif
