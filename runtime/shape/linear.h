/* Systems of linear constraints on a few integer variables. This is what lets the compiler prove a
 * rule's shape however it is phrased, and what leads a move that a kernel found back to the rule's
 * own bindings. Every operation either keeps the set of solutions, or says that it has grown. */
#ifndef GRUNDY_SHAPE_LINEAR_H
#define GRUNDY_SHAPE_LINEAR_H

#include <stdbool.h>

#include "runtime/base/integers.h"

enum { MAX_VARIABLES = 18, MAX_CONSTRAINTS = 64, MAX_FACTOR = (1 << 20) - 1 };

/* Far beyond any 64-bit number: stands for a missing bound. */
#define NO_BOUND ((Wide)1 << 100)

typedef struct {
    Wide constant;
    int32_t factors[MAX_VARIABLES];
    bool overflowed; /* a number outgrew its bounds, so this form means nothing */
} Linear;

Linear linear_constant(Wide constant);
Linear linear_variable(int variable);
/* a * x + b * y */
Linear linear_combine(Wide a, Linear x, Wide b, Linear y);
bool linear_is_constant(const Linear *form);

static inline Linear linear_minus(Linear x, Linear y, Wide offset) {
    Linear difference = linear_combine(1, x, -1, y);
    difference.constant += offset;
    return difference;
}

typedef enum { AT_LEAST_ZERO, IS_ZERO, IS_MULTIPLE } Relation;

typedef struct {
    Linear form;
    Relation relation;
    int32_t modulus; /* of IS_MULTIPLE */
} Constraint;

typedef struct {
    int count;
    bool is_empty;   /* certainly has no solution */
    bool is_relaxed; /* a constraint was lost or weakened, so it may have too many solutions */
    Constraint rows[MAX_CONSTRAINTS];
} System;

void system_clear(System *system);
void system_copy(System *to, const System *from);
void system_add(System *system, Constraint constraint);

/* Removes the variables whose bits are set, keeping what they imply for the others. */
void system_eliminate(System *system, uint32_t variables);

/* False means only that no contradiction was found. */
bool system_is_impossible(const System *system);

/* Bounds that every solution obeys, perhaps loosely. Returns false if there is no solution. */
bool system_bounds(const System *system, Linear form, Wide *least, Wide *greatest);

/* Returns false to stop. */
typedef bool (*SolutionVisitor)(void *data, const Wide values[MAX_VARIABLES]);

/* Visits solutions in dictionary order, as far as a fixed effort finds them. Variables that no
 * constraint mentions are 0. Returns true if it has visited them all. */
bool system_visit_solutions(const System *system, SolutionVisitor visit, void *data);

#endif
