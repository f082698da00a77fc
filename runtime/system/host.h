/* What the machine, or the container that we run in, can spare. */
#ifndef GRUNDY_SYSTEM_HOST_H
#define GRUNDY_SYSTEM_HOST_H

#include <stddef.h>
#include <stdint.h>

/* Two thirds of the least that the machine, our control groups and `ulimit` have left. `root` is
 * the folder that holds proc/ and sys/: "", except in a test. */
size_t host_memory_share(const char *root);

/* How many cores' worth of time our control groups allow, rounded up; UINT64_MAX if any. */
uint64_t host_core_quota(const char *root);

int host_core_count(void);

#endif
