/* Reads the main file and all that it uses, and gives each file's scope the positions it imports.
 */
#ifndef GRUNDY_LANG_CHECK_USE_H
#define GRUNDY_LANG_CHECK_USE_H

#include "lang/check/module.h"
#include "lang/diagnostics/diagnose.h"

typedef VEC(Module *) Modules;

/* The main file comes first. */
Modules use_read_all(Pool *pool, Reporter *reporter, const LoadRequest *request);

#endif
