/* What a checkpoint needs of a search: all that it knows, and a way to give that back. */
#ifndef GRUNDY_SOLVE_SEARCH_KEEPING_H
#define GRUNDY_SOLVE_SEARCH_KEEPING_H

#include "runtime/solve/solver.h"
#include "runtime/vm/machine.h"

typedef struct {
    Position position;
    bool is_solved;
    uint32_t number; /* the value if so; else a bit for each value that it does not have */
} Finding;

Machine *keeping_machine(Solver *solver);

/* Whether a kernel takes the kind as a sequence, so that the search would learn nothing. */
bool keeping_has_kernel(Solver *solver, const Kind *kind);

/* From now on the search calls `tend` now and then, and no box takes its place. */
void keeping_begin(Solver *solver, Task tend, void *data);

/* How many times a position has been worked out. */
int64_t keeping_work(Solver *solver);

/* The weakest that any finding rests on. */
Basis keeping_basis(Solver *solver);

void keeping_visit(Solver *solver, void (*visit)(void *data, Finding finding), void *data);

/* `peek` gives the finding in hand, or false at the end; it is asked again if memory runs out. */
typedef struct {
    bool (*peek)(void *data, Finding *finding);
    void (*advance)(void *data);
    void *data;
    Basis basis;
} FindingSource;

/* Takes findings on trust. Returns how many had to be dropped for want of memory. */
int64_t keeping_restore(Solver *solver, FindingSource source);

#endif
