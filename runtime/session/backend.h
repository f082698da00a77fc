/* Which back end would run a kind's rules on long work, and why: for `compile`. */
#ifndef GRUNDY_SESSION_BACKEND_H
#define GRUNDY_SESSION_BACKEND_H

#include "runtime/session/session.h"
#include "runtime/vm/machine.h"

/* As far as the rules decide it. If they allow native code, there is no reason. */
Backend backend_for_rules(Machine *machine, const Program *program, const Kind *kind);

/* As far as the system decides it. This tries the compiler, for a few seconds at most. */
Backend backend_for_system(Pool *pool);

#endif
