/* Writes a file so that, whatever happens meanwhile, its name holds the old content or the new. */
#ifndef GRUNDY_CLI_REPLACE_H
#define GRUNDY_CLI_REPLACE_H

#include "runtime/core/text.h"

typedef struct {
    const void *bytes;
    size_t length;
} Piece;

/* Returns 0, or the errno that stopped it. The draft is PATH.part, which a killed run leaves for
 * the next to reuse. */
int replace_file(const char *path, const Piece *pieces, size_t count);

/* The same for a file that the user named with -o: fails, with advice, if it cannot be written. */
void replace_with_text(const char *path, const Text *text);

#endif
