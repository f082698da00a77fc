/* The file of a sweep: JSON lines, each of which stands alone. */
#ifndef GRUNDY_FORMATS_SWEEP_FILE_H
#define GRUNDY_FORMATS_SWEEP_FILE_H

#include "runtime/formats/sweep_row.h"

#define SWEEP_FORMAT "grundy-sweep"
/* How each line of a file starts, as we write it. */
#define SWEEP_OPENING "{\"format\": \"" SWEEP_FORMAT "\""

/* A page has no files, and is built without their reader, which needs Jansson. */
#ifdef __EMSCRIPTEN__
#define HAS_SWEEP_FILES false
#else
#define HAS_SWEEP_FILES true
#endif

enum { SWEEP_MOST_ROWS = 1 << 30, SWEEP_VERSION = 1 };

/* The rows gathered from files, which must all be of one sweep. */
typedef struct {
    const char *identity; /* NULL until known */
    int64_t total;
    SweepRows rows;
} SweepRecord;

void sweep_file_read(Pool *pool, const char *path, SweepRecord *record);

/* Creates the file if need be, and reads it. Returns the holder of a descriptor to append to. */
int *sweep_file_open(Pool *pool, const char *path, SweepRecord *record);

/* Fails if another process is using the file for the same shard, or for another sweep. The claim
 * lasts until this one closes any descriptor of the file. */
void sweep_file_claim(Context *context, int descriptor, const char *path, const char *identity,
                      int64_t shard, int64_t shard_count);

/* Adds a line in one write, so several threads or processes may share a file. */
void sweep_file_append(Pool *pool, int descriptor, const char *path, const char *identity,
                       int64_t total, const SweepRow *row);

#endif
