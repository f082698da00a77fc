/* Loads a shared library from its bytes. What runs is a copy that has no name, so it is just what
 * was checked, whatever becomes of the file, and a folder mounted `noexec` does not matter. */
#ifndef GRUNDY_SYSTEM_LOADER_H
#define GRUNDY_SYSTEM_LOADER_H

#include "runtime/base/digest.h"
#include "runtime/system/scratch_folder.h"

/* Each returns a handle for dlsym and dlclose, or NULL. */
void *load_from_memory(Contents library);

/* For a system that cannot do that. The copy is made in a new folder within `parent`. */
void *load_through_folder(Contents library, const char *parent);

#endif
