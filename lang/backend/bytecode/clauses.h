/* Code for `for`, `if` and `where`: whatever is written between clauses_open and clauses_close runs
 * once for each binding. */
#ifndef GRUNDY_LANG_BACKEND_BYTECODE_CLAUSES_H
#define GRUNDY_LANG_BACKEND_BYTECODE_CLAUSES_H

#include "lang/backend/bytecode/emitter.h"

enum { NO_COLLECTOR = -1 };

typedef struct {
    Opcode next;
    int variable, state, mark;
    int mark_instruction, body;
    int allocations_before;
    Label skip, done;
} Loop;

typedef struct {
    int collector;    /* the list that the body adds to, whose items must survive each turn */
    bool is_numbered; /* loops obey Run.picks */
    int variables;    /* set by clauses_open: the first of the registers of the bound names */
    Frontier frontier;
    VEC(Loop) loops;
    Label done;
} OpenClauses;

size_t clauses_name_count(const Clauses *clauses);

void clauses_open(Emitter *emitter, const Clauses *clauses, OpenClauses *open);
void clauses_close(Emitter *emitter, OpenClauses *open);

/* Where to jump to pass over the present binding. */
Label *clauses_skip(OpenClauses *open);

#endif
