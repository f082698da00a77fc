/* What the parts of the heap solver share. */
#ifndef GRUNDY_SOLVE_HEAP_STATE_H
#define GRUNDY_SOLVE_HEAP_STATE_H

#include "runtime/solve/heap/kernels/kernel.h"
#include "runtime/solve/heap/locate.h"

struct HeapSolver {
    Pool *pool;
    Context *context;
    const HeapShape *shape;
    HeapRules rules;
    Kernel kernel;
    Proof proof;
    Locator locator;
    SequenceKeeper keeper;
    int64_t slice; /* heaps computed between reports of progress */
    /* The values are searched for a period at regular counts, which grow by an eighth, and a few
     * times between them, at the count that would prove a repeat already seen. */
    int64_t next_review, next_regular_review;
    int early_reviews;
};

/* The value of a heap that heap_is_known. */
static inline Wide heap_known_value(const HeapSolver *solver, int64_t heap) {
    const HeapValues *values = &solver->kernel.values;
    return heap < values->count ? heap_value(values, heap)
                                : proof_value(&solver->proof, values, heap);
}

#endif
