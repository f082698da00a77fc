/* The system's C compiler: finding it, and running it once. */
#ifndef GRUNDY_SYSTEM_TOOLCHAIN_H
#define GRUNDY_SYSTEM_TOOLCHAIN_H

#include "runtime/base/digest.h"
#include "runtime/base/pool.h"
#include "runtime/system/scratch_folder.h"

typedef struct {
    const char *path;    /* NULL if there is none */
    const char *absence; /* why, as a clause */
    /* Of all that the code depends on besides its source: the compiler, its flags, the processor.
     */
    Digest identity;
    char **environment; /* a copy; the first place is left free for TMPDIR */
} Toolchain;

Toolchain toolchain_find(Pool *pool);

/* A compiler that refuses the first flags may still take the second. */
typedef enum { FLAGS_TUNED, FLAGS_COMMON, FLAG_CHOICES } FlagChoice;

#define TOOLCHAIN_INPUT "rules.c"

/* Compiles the folder's TOOLCHAIN_INPUT. When `must_stop` says so, it kills the compiler and all
 * that this has started. It needs no pool, and runs on any thread. */
Contents toolchain_run(const Toolchain *toolchain, FlagChoice flags, const ScratchFolder *folder,
                       bool (*must_stop)(void *data), void *data);

#endif
