/* The machine's inner loop. */
#ifndef GRUNDY_VM_INTERPRETER_EXECUTE_H
#define GRUNDY_VM_INTERPRETER_EXECUTE_H

#include "runtime/vm/machine.h"

/* Runs from the top frame until the run's first frame returns or its visitor says stop.
 * With no machine, it only returns the address of each Handler. */
const void *const *execute(Machine *machine, Run *run);

#endif
