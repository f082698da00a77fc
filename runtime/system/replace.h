/* Writes a file so that, whatever happens meanwhile, its name holds the old content or the new. */
#ifndef GRUNDY_SYSTEM_REPLACE_H
#define GRUNDY_SYSTEM_REPLACE_H

#include "runtime/text/text.h"

/* Fills the draft, and must not fail. Both return 0, or an errno. */
typedef int (*ReplaceWriter)(void *data, int file);
int replace_write(int file, const void *bytes, size_t length);

/* Is asked, just before the draft takes the file's place. Returns 0, or the errno that forbids it.
 */
typedef struct {
    int (*ask)(void *data);
    void *data;
    int *lock; /* its descriptor is closed, and replaced by one that locks the new file */
} ReplaceGuard;

/* Returns 0, or the errno that stopped it. The draft is PATH.part, which a killed run leaves for
 * the next to remove. */
int replace_file(const char *path, const Text *text);

/* The same for an ordinary file. `guard` may be NULL. */
int replace_guarded(const char *path, ReplaceWriter write_draft, void *data,
                    const ReplaceGuard *guard);

/* Locks the file for as long as it is open, however the process ends. Returns false if another run
 * has it, or has put another file in its place. Where there are no locks, only that is noticed. */
bool replace_claim(int file, const char *path);

/* Closes *lock, unless it is negative, and puts the file in its stead. */
void replace_hand_over(int *lock, int file);

/* For a file that the user named with -o: fails, with advice, if it cannot be written. */
void replace_with_text(const char *path, const Text *text);

#endif
