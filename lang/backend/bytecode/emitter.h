/* One function being written: its registers, names, jumps and constants. Registers are handed out
 * like a stack, and an expression gives back its temporaries when it is done. */
#ifndef GRUNDY_LANG_BACKEND_BYTECODE_EMITTER_H
#define GRUNDY_LANG_BACKEND_BYTECODE_EMITTER_H

#include "lang/syntax/ast.h"
#include "runtime/vm/bytecode.h"

typedef struct Binding {
    const Local *local;
    VisibleName scope;
    int loop_depth; /* how many loops it is bound within */
    const struct Binding *outer;
} Binding;

enum { INVARIANTS_PER_LOOP = 3 };

/* Registers for numbers that stay the same through a loop, each worked out in the first turn that
 * needs it. Not before: it might fail, where the rule as written would not. */
typedef struct LoopCache {
    int depth;
    int first_register, first_forget; /* of each there are INVARIANTS_PER_LOOP */
    int used;
    struct LoopCache *outer;
} LoopCache;

typedef struct {
    Pool *pool;
    Table *table; /* where constant expressions are lifted to; NULL to leave them in place */
    Function *function;
    const Node *body; /* never lifted: it may be what is being lifted */
    const Binding *bindings;
    LoopCache *loop;     /* of the innermost open loop */
    bool caches_nothing; /* as where params change from turn to turn */
    int free_register;
    int allocations; /* instructions so far that may build a list or a sum */
    int inline_depth;
    Span span; /* of the instructions now being written */
    const char *hint;
} Emitter;

/* A place to jump forward to; all zeros until the first jump. */
typedef struct {
    int last_jump; /* its index + 1; each jump's x links to the one before */
} Label;

/* The names and registers in use, to return to. */
typedef struct {
    const Binding *bindings;
    int free_register;
} Frontier;

Emitter emitter_begin(Pool *pool, Table *table, Span span, const Locals *arguments);
Function *emitter_finish(Emitter *emitter);

Frontier emitter_frontier(const Emitter *emitter);
void emitter_retreat(Emitter *emitter, Frontier frontier);

/* The first of `count` fresh registers. */
int emitter_reserve(Emitter *emitter, size_t count);
void emitter_bind(Emitter *emitter, const Local *local, int home);
const Binding *emitter_find(const Emitter *emitter, const Local *local);

/* A register that holds this number or truth. */
int emitter_constant(Emitter *emitter, Value value);
void emitter_load(Emitter *emitter, int to, Value value);

/* Blames the instructions that follow on this node. */
void emitter_at(Emitter *emitter, const Node *node);

/* Each returns the instruction's index. */
int emitter_put(Emitter *emitter, Opcode opcode, int a, int b, int c, int x);
int emitter_jump(Emitter *emitter, Opcode opcode, int a, int b, int c, Label *label);
int emitter_here(const Emitter *emitter);
void emitter_place(Emitter *emitter, Label *label);
/* Takes back an instruction that turned out to be needless. */
void emitter_erase(Emitter *emitter, int index);

#endif
