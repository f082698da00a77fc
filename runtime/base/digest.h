/* XXH3's 128-bit hash, in its canonical byte order, for what is stored on disk. */
#ifndef GRUNDY_BASE_DIGEST_H
#define GRUNDY_BASE_DIGEST_H

#include "runtime/base/pool.h"

typedef struct {
    uint8_t bytes[16];
} Digest;

Digest digest_of(const void *bytes, size_t length);

/* The same digest, of bytes that come in pieces. */
typedef struct DigestStream DigestStream;

DigestStream *digest_begin(Pool *pool);
void digest_add(DigestStream *stream, const void *bytes, size_t length);
Digest digest_end(const DigestStream *stream);

#endif
