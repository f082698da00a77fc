/* A folder of the user's alone for a compiler to work in, and whole files within a folder. Nothing
 * here uses a pool or fails, so it may run on a thread that has no context. */
#ifndef GRUNDY_SYSTEM_SCRATCH_FOLDER_H
#define GRUNDY_SYSTEM_SCRATCH_FOLDER_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

#define SCRATCH_PREFIX "grundy-work-"

typedef struct {
    char path[PATH_MAX];
    int descriptor;
} ScratchFolder;

/* Returns false if none can be made there; `parent` may be NULL. */
bool scratch_folder_make(ScratchFolder *folder, const char *parent);
void scratch_folder_remove(const ScratchFolder *folder);

/* Removes the files that are directly in a folder. */
void folder_empty(int folder);

/* From malloc; `bytes` is NULL if there are none. */
typedef struct {
    unsigned char *bytes;
    size_t length;
} Contents;

/* Opens a file or a folder to read. Returns -1 if it is a link, or if another user owns it or can
 * write to it. */
int open_private(int folder, const char *name, int flags);

/* Of an ordinary file that is not too large to be compiled rules. */
Contents file_read_whole(int file);

bool file_write_whole(int file, const void *bytes, size_t length);

/* Makes a new file, and leaves none if that fails. */
bool folder_write(int folder, const char *name, const void *bytes, size_t length);

#endif
