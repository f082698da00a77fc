/* The built-in functions: one table, read by the compiler for names and by the machine for code. */
#ifndef GRUNDY_VM_BUILTINS_H
#define GRUNDY_VM_BUILTINS_H

#include "runtime/value/value.h"

typedef struct Machine Machine;

/* A type as far as the compiler can tell. */
typedef enum {
    TYPE_UNKNOWN,
    TYPE_INTEGER,
    TYPE_TRUTH,
    TYPE_LIST,
    TYPE_GAME,
    TYPE_BOARD,
    TYPE_GRAPH
} StaticType;

/* What a solving built-in asks. */
typedef enum {
    MEASURE_SG,
    MEASURE_LOSING,
    MEASURE_WINNING,
    MEASURE_REMOTENESS,
    MEASURE_MARGIN,
    MEASURE_GENUS,
} Measure;

enum { ANY_NUMBER_OF_ARGUMENTS = 1000 };

/* Failures carry no span: the machine adds the place of the call. */
typedef Value (*BuiltinCode)(Machine *machine, const Value *arguments, int count);

typedef struct {
    const char *name;
    int least_arguments, most_arguments;
    StaticType result;
    bool solves;       /* not allowed in a rule or a param */
    const char *usage; /* "gcd(a, b)" */
    BuiltinCode code;
} Builtin;

/* NULL if there is none of that name. */
const Builtin *builtin_find(const char *name);
/* NULL past the last. */
const Builtin *builtin_at(size_t index);
/* The same without the test, for the machine. */
extern const Builtin builtins[];
size_t builtin_index(const Builtin *builtin);

#endif
