/* Turns C source into code that is loaded into this process: by the system's compiler, in the
 * background, or from the user's cache. Nothing here fails, except for memory, time and Ctrl-C. */
#ifndef GRUNDY_SYSTEM_COMPILER_H
#define GRUNDY_SYSTEM_COMPILER_H

#include "runtime/base/pool.h"

/* A page cannot start a program. It is built without this, and without the generator of C. */
#ifdef __EMSCRIPTEN__
#define CAN_COMPILE false
#else
#define CAN_COMPILE true
#endif

typedef struct Compilation Compilation;

/* What the compilations for one game share, on whatever threads; all zeros at first. It bounds how
 * many compilers run at once. And each that has not paid, as when the rows of a sweep end before
 * their code is ready, makes the next wait twice as long before it starts. */
typedef struct {
    atomic_int running, wasted;
} CompilerQueue;

/* Never waits for a compiler. Freeing the pool stops the compiler and unloads the code. The queue
 * must outlast the pool. */
Compilation *compilation_start(Pool *pool, CompilerQueue *queue, const char *source);

typedef enum { COMPILATION_RUNNING, COMPILATION_LOADED, COMPILATION_FAILED } CompilationState;

/* Cheap enough to call every millisecond. With `waits`, it never gives COMPILATION_RUNNING. */
CompilationState compilation_poll(Compilation *compilation, bool waits);

/* Of loaded code; NULL if there is none of that name. */
const void *compilation_symbol(const Compilation *compilation, const char *name);

/* Why it failed, as a clause: "the C compiler fails". It outlasts the pool. */
const char *compilation_trouble(const Compilation *compilation);

#endif
