/* Whether fields make a position, short of the kind's own `if`, and why some do not. */
#ifndef GRUNDY_VM_LEGALITY_H
#define GRUNDY_VM_LEGALITY_H

#include "runtime/vm/machine.h"

/* Fails on a field of the wrong type, sorts bags in place, and returns false if a number is
 * negative where it may not be. */
bool legality_check(Machine *machine, const Kind *kind, Value *fields);

/* The first field with a number that is negative but may not be, or NULL. */
const Field *legality_negative_field(Machine *machine, const Kind *kind, const Value *fields);

/* The first thing wrong with an illegal position: one of the two is set. */
typedef struct {
    const Field *negative_field;
    Span condition; /* the kind's `if`, or one of the conditions that it joins with `and` */
} Illegality;

/* The fields must have been checked, and must make no position. */
Illegality legality_cause(Machine *machine, const Kind *kind, const Value *fields);

/* As a clause: "n is negative", "`a <= b` is false". */
const char *legality_reason(Pool *pool, Illegality cause);

/* Fails, saying why these checked fields make no position. */
_Noreturn void legality_fail(Machine *machine, const Kind *kind, const Value *fields);

#endif
