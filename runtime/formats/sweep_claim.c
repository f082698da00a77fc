/* Runs that share the file of a sweep. Shards of one sweep may, since each row is one append. But
 * the rows of two sweeps would leave it unreadable, and two runs of one shard do each row twice.
 *
 * So each sweep has a stretch of offsets far beyond the end of the file, and each shard locks one
 * byte of it. The system lets go however the run ends. Where it has no locks, nothing is refused.
 */
#define _GNU_SOURCE /* for F_OFD_SETLK */
#include <errno.h>
#include <fcntl.h>
#include <string.h>

#include "runtime/base/digest.h"
#include "runtime/formats/sweep_file.h"

/* The older locks belong to the process, and so do not keep its threads apart. */
#ifndef F_OFD_SETLK
#define F_OFD_SETLK F_SETLK
#define F_OFD_GETLK F_GETLK
#endif

enum { STRETCH_BITS = 32 };

static off_t hash_of(const void *bytes, size_t length) {
    uint32_t hash = 0;
    memcpy(&hash, digest_of(bytes, length).bytes, sizeof hash);
    return (off_t)hash;
}

/* A length of 0 means all that follows. */
static bool is_locked(int descriptor, off_t start, off_t length) {
    struct flock lock = {
        .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = start, .l_len = length};
    return fcntl(descriptor, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

void sweep_file_claim(Context *context, int descriptor, const char *path, const char *identity,
                      int64_t shard, int64_t shard_count) {
    const off_t stretch = (off_t)1 << STRETCH_BITS;
    off_t first = (2 + hash_of(identity, strlen(identity)) / 4) * stretch;
    int64_t share[] = {shard, shard_count};
    struct flock lock = {.l_type = F_WRLCK,
                         .l_whence = SEEK_SET,
                         .l_start = first + hash_of(share, sizeof share),
                         .l_len = 1};
    if (fcntl(descriptor, F_OFD_SETLK, &lock) != 0 && (errno == EAGAIN || errno == EACCES)) {
        fail(context, "let that run finish, or end it (it may be suspended)",
             "%s is in use by another run of grundy, which is doing the same rows", path);
    }
    if (is_locked(descriptor, stretch, first - stretch) ||
        is_locked(descriptor, first + stretch, 0)) {
        fail(context, "name another file",
             "%s is in use by another run of grundy, for another sweep", path);
    }
}
