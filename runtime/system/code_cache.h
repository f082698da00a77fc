/* Compiled rules, kept between runs. An entry is a library and then a seal, which is a digest of
 * that and of its key. Whatever goes wrong, an entry is merely not found or not kept. */
#ifndef GRUNDY_SYSTEM_CODE_CACHE_H
#define GRUNDY_SYSTEM_CODE_CACHE_H

#include "runtime/base/digest.h"
#include "runtime/base/pool.h"
#include "runtime/system/scratch_folder.h"

/* Where the environment puts it; NULL if nowhere. The rest need no pool, and run on any thread. */
const char *code_cache_path(Pool *pool);

/* Makes it if need be. Returns its descriptor, or -1 unless it is the user's alone. */
int code_cache_open(const char *path);

Contents code_cache_find(int cache, Digest key);

/* Removes what is old, writes a draft in `scratch`, and moves that into place. */
void code_cache_keep(int cache, const ScratchFolder *scratch, Digest key, Contents library);

#endif
