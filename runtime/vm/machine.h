/* The machine that runs bytecode. Calls between defs use its own stack, not C's. It may be entered
 * again from a visitor or a built-in, and is back as it was after any failure. */
#ifndef GRUNDY_VM_MACHINE_H
#define GRUNDY_VM_MACHINE_H

#include "runtime/position/option_list.h"
#include "runtime/position/store.h"
#include "runtime/vm/builtins.h"
#include "runtime/vm/bytecode.h"
#include "runtime/vm/instance.h"
#include "runtime/vm/native/interface.h"

/* Receives what YIELD hands over; returns false to stop. A described rule's values are its result
 * and its score, and its variables start with the fields. A query's values are its own and the two
 * sides of its comparison. */
typedef bool (*Visitor)(void *data, const Value *values, const Value *variables);

/* Chooses the turns of a described rule's loops. It is given what a `for` runs over, or the list
 * whose `tuples` of `power` items it runs over, and returns a list of some of those items, which
 * must outlast the run. */
typedef struct {
    Value (*choose)(void *data, Value list, int64_t power);
    void *data;
} Narrower;

typedef struct {
    const Function *function;
    const Instruction *next; /* saved before anything that can fail or call */
    Value *registers;
    size_t stack_mark;
    int global;          /* whose result is to be remembered, or -1; the rest is only for that */
    uint32_t number;     /* of the arguments, among those remembered */
    size_t scratch_mark; /* once the result is kept, nothing built above this is needed */
} Frame;

/* One entry from C into the machine. */
typedef struct {
    size_t first_frame;
    size_t item_count; /* on entry; a cancelled move returns to it */
    OptionList *options;
    const KindStore *own_kind; /* of the position whose options they are */
    size_t option_start;       /* where the option in hand begins */
    Visitor visit;
    void *visit_data;
    const int64_t *picks;     /* if not NULL, loop n makes only its turn number picks[n] */
    const Narrower *narrower; /* may be NULL */
    bool was_stopped;
    Value result;
} Run;

/* How long the innermost entry has gone without a row, or without starting on a position. */
typedef struct {
    size_t first_frame;
    int64_t polls;
} Stall;

struct Native;
struct QueryRun;

struct Machine {
    Pool *pool;
    Context *context;
    const Table *table;
    Store *store;
    Instance *instance;     /* the params in force */
    VEC(Instance *) levels; /* the file's params, then one for each `param` binder of a query */
    Arena scratch;          /* lists and sums */
    Arena stack;            /* registers */
    VEC(Frame) frames;
    Values items; /* of the lists being collected */
    int nesting;  /* of entries from C */
    Stall stall;
    int64_t
        remembered_work; /* all that has gone into constants and the results of recursive defs */
    int64_t remembering_since;
    size_t remembering_frame; /* 1 more than the outermost frame of such work, if it is under way */
    struct NativeHost *native_host;
    bool checks_native;
    /* Takes the making of a kind's native code a step further. May be NULL. */
    void (*make_native)(void *owner, struct Native *native, Position sample);
    /* Answers the solving built-ins. */
    Value (*ask)(void *owner, Measure question, Value game);
    /* Shows the array, if any, in which the solver has a kind's values, or else its outcomes. */
    void (*show_view)(void *owner, const Kind *kind, bool wants_values, NativeView *view);
    void *owner;
    struct QueryRun *query_run; /* the innermost that may yet change to native code */
    /* If not NULL, is shown each illegal position that cancels a move. */
    void (*watch_cancel)(void *data, const Kind *kind, const Value *fields);
    void *watch_data;
};

Machine *machine_new(Pool *pool, const Table *table);

/* The result is in machine->scratch, for the caller to release. */
Value machine_call(Machine *machine, const Function *function, const Value *arguments);

/* The value of a param or a constant; it lasts as long as the instance. */
Value machine_global(Machine *machine, int global);

/* Replaces a param of the file, or none for -1, forgetting all that was computed before. */
void machine_set_param(Machine *machine, int global, Value value);

/* Straight after that, forgets the positions too, unless a param holds one. */
void machine_forget_positions(Machine *machine);

/* Runs a function that yields rows. `picks` may be NULL. Returns false if the visitor stopped. */
bool machine_visit(Machine *machine, const Function *function, const Value *arguments,
                   const int64_t *picks, Visitor visit, void *data);

/* The same for a described rule whose loops make only the turns that the narrower chooses. */
bool machine_visit_some(Machine *machine, const Function *function, const Value *arguments,
                        Narrower narrower, Visitor visit, void *data);

/* The bytecode's side of rules_expand_sheltered; see rules.h. */
void machine_expand(Machine *machine, Position position, uint64_t skipped_rules,
                    OptionList *options);
void machine_shelter(Machine *machine, Task task, void *data);

/* Builds a position, sorting its bags; returns false if it is illegal. */
bool machine_build(Machine *machine, const Kind *kind, const Value *fields, Position *position);

#endif
