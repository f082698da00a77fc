/* The kernel for finite octal games that split: every move takes a fixed number of stones and
 * leaves at most two heaps. It picks among its methods by itself as the sequence develops. */
#ifndef GRUNDY_SOLVE_HEAP_KERNELS_SPLITTING_H
#define GRUNDY_SOLVE_HEAP_KERNELS_SPLITTING_H

#include "runtime/solve/heap/values.h"
#include "runtime/solve/period.h"

enum { LEAVES_NONE = 1, LEAVES_ONE = 2, LEAVES_TWO = 4, LEAVES_TWO_UNEQUAL = 8 };
enum { MAX_OCTAL_TAKE = 255 };

/* digits[k] says what taking k stones may leave. Some digit splits; none has both splitting bits;
 * digits[0] has only those. */
typedef struct {
    uint8_t digits[MAX_OCTAL_TAKE + 1];
    int largest_take;
} OctalCode;

typedef struct Splitting Splitting;

/* `values` may already hold a prefix of the sequence; from here on only this kernel adds to it. */
Splitting *splitting_new(Pool *pool, const OctalCode *code, HeapValues *values, int threads,
                         bool portable);

/* Computes until values->count is `count`. If it fails on a limit, the values counted are exact
 * and it can be called again. */
void splitting_extend(Splitting *kernel, int64_t count);

/* Fills in the mask and the rare heaps, if the sequence has a sparse space. */
void splitting_report(Splitting *kernel, PeriodReport *report);

#endif
