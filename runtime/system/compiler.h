/* Turns C source into code that is loaded into this process: by the system's compiler, in the
 * background, or from the user's cache. Nothing here fails, except for memory, time and Ctrl-C. */
#ifndef GRUNDY_SYSTEM_COMPILER_H
#define GRUNDY_SYSTEM_COMPILER_H

#include "runtime/base/pool.h"

typedef struct Compilation Compilation;

/* Never waits for a compiler. Freeing the pool stops the compiler and unloads the code. */
Compilation *compilation_start(Pool *pool, const char *source);

typedef enum { COMPILATION_RUNNING, COMPILATION_LOADED, COMPILATION_FAILED } CompilationState;

/* Cheap enough to call every millisecond. With `waits`, it never gives COMPILATION_RUNNING. */
CompilationState compilation_poll(Compilation *compilation, bool waits);

/* Of loaded code; NULL if there is none of that name. */
const void *compilation_symbol(const Compilation *compilation, const char *name);

/* Why it failed, as a clause: "there is no C compiler on the PATH". */
const char *compilation_trouble(const Compilation *compilation);

#endif
