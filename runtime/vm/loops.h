/* `for` clauses, seen from outside, for when there are too many turns to make. */
#ifndef GRUNDY_VM_LOOPS_H
#define GRUNDY_VM_LOOPS_H

#include "runtime/vm/machine.h"

enum { MOST_LOOPS = 8 };

/* One entry into the innermost loop. */
typedef struct {
    int count;                 /* of the loops */
    int64_t picks[MOST_LOOPS]; /* as machine_visit takes them: the first turns that gave a move */
    int64_t length;            /* of the innermost loop */
} Turns;

/* 0 if there are too many. */
int loops_count(const Rule *rule);

/* Runs the outer loops, and enters the innermost only to learn its length. The visitor returns
 * false to stop. */
void loops_walk(Machine *machine, const Rule *rule, const Value *fields,
                bool (*visit)(void *data, Turns *turns), void *data);

#endif
