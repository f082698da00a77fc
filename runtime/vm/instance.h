/* A table under one choice of params: the values of its constants and what its defs remember. */
#ifndef GRUNDY_VM_INSTANCE_H
#define GRUNDY_VM_INSTANCE_H

#include "runtime/base/intern.h"
#include "runtime/position/table.h"

/* Types that only a remembered result can have. A running one holds the index of its frame. */
enum { RESULT_UNKNOWN = -1, RESULT_RUNNING = -2 };

typedef struct {
    Value constant;
    bool is_replaced; /* a param set from outside */
    Interner arguments;
    Values results;     /* by the number of the arguments */
    Values by_argument; /* the results for a lone argument that is a small number */
    int64_t computed;   /* how many results there are of both sorts */
} GlobalState;

typedef struct {
    Pool *pool;
    Arena arena;
    GlobalState *globals;
    struct Rules *rules; /* made when first needed */
    void *solver;        /* the owner's; whatever it puts in `pool` dies with the instance */
} Instance;

Instance *instance_new(Pool *parent, const Table *table);

/* A fresh instance with the replaced params of `base`, and one more. */
Instance *instance_with(Pool *parent, const Table *table, const Instance *base, int global,
                        Value value);

#endif
