/* Runs a query or a claim: on bytecode at first, and on native code once the query's own work,
 * apart from the solver's, has been long enough to pay for a compiler.
 *
 * Neither can take over in the middle of a loop. So each starts from the top, and passes over the
 * rows that have been handed over already. Within a fixed effort it is always the bytecode. */
#ifndef GRUNDY_QUERY_RUN_H
#define GRUNDY_QUERY_RUN_H

#include "runtime/vm/machine.h"

/* The two sides of a comparison are only sure to be given where it is false. */
void query_run(Machine *machine, const Query *query, Visitor visit, void *data);

/* What the solving built-ins do. */
Value query_ask(Machine *machine, Measure question, Value game);

#endif
