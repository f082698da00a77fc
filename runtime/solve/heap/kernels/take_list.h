/* Takes that leave at most one heap and do not depend on the heap, written out in ascending order
 * as far as they have been needed. */
#ifndef GRUNDY_SOLVE_HEAP_KERNELS_TAKE_LIST_H
#define GRUNDY_SOLVE_HEAP_KERNELS_TAKE_LIST_H

#include "runtime/solve/heap/kernels/kernel.h"

/* All zeros, but for `with_terms`, is an empty one. */
typedef struct {
    bool with_terms;  /* the takes of the terms, as well as of the listed rules */
    Integers partial; /* may leave a heap */
    Integers whole;   /* may be the whole heap */
    int64_t known;    /* both are complete up to here */
    int64_t work;     /* of the last run of the listed rules */
    Pool *scratch;
} TakeList;

/* Makes the list complete up to `heap`. */
void take_list_cover(TakeList *list, const Kernel *kernel, int64_t heap);

/* How many of the ascending takes are below `bound`. */
size_t takes_below(const Integers *takes, int64_t bound);

bool take_list_empties(const TakeList *list, int64_t heap);

/* Sets marks[v] for the value v of each option of `heap`; returns the number of takes tried. */
int64_t take_list_mark(const TakeList *list, const HeapValues *values, int64_t heap,
                       uint8_t *marks);

#endif
