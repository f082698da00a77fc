/* XXH3's 128-bit hash, in its canonical byte order, for what is stored on disk. */
#ifndef GRUNDY_BASE_DIGEST_H
#define GRUNDY_BASE_DIGEST_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t bytes[16];
} Digest;

Digest digest_of(const void *bytes, size_t length);

#endif
