/* One function being written: its registers, names, jumps and constants. Registers are handed out
 * like a stack, and an expression gives back its temporaries when it is done. */
#ifndef GRUNDY_LANG_BACKEND_BYTECODE_EMITTER_H
#define GRUNDY_LANG_BACKEND_BYTECODE_EMITTER_H

#include "lang/ir/ir.h"
#include "runtime/vm/bytecode.h"

typedef struct Binding {
    const Local *local;
    VisibleName scope;
    const struct Binding *outer;
} Binding;

/* The registers that hold an open loop's invariants. */
typedef struct Invariants {
    const Clause *loop;
    int first_register;
    const struct Invariants *outer;
} Invariants;

typedef struct {
    Pool *pool;
    Function *function;
    const Binding *bindings;
    const Invariants *invariants;
    int free_register;
    int allocations; /* instructions so far that may build a list or a sum */
    Span span;       /* of the instructions now being written */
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

Emitter emitter_begin(Pool *pool, Span span, const Locals *arguments);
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

/* Records whether the operands of the last instruction are sure to be numbers. */
void emitter_vouch(Emitter *emitter, const Node *left, const Node *right);

/* Each returns the instruction's index. */
int emitter_put(Emitter *emitter, Opcode opcode, int a, int b, int c, int x);
int emitter_jump(Emitter *emitter, Opcode opcode, int a, int b, int c, Label *label);
int emitter_here(const Emitter *emitter);
void emitter_place(Emitter *emitter, Label *label);
/* Takes back an instruction that turned out to be needless. */
void emitter_erase(Emitter *emitter, int index);

#endif
