#include "runtime/base/digest.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#if XXH_VERSION_NUMBER < 800
#error "grundy needs xxHash 0.8.0 or later: stored files hold XXH3 digests, which differed before"
#endif

struct DigestStream {
    XXH3_state_t state;
};

static Digest in_order(XXH128_hash_t hash) {
    XXH128_canonical_t canonical;
    XXH128_canonicalFromHash(&canonical, hash);
    Digest digest;
    memcpy(digest.bytes, canonical.digest, sizeof digest.bytes);
    return digest;
}

Digest digest_of(const void *bytes, size_t length) {
    return in_order(XXH3_128bits(bytes, length));
}

/* The state must be more strictly aligned than a pool's blocks are. */
DigestStream *digest_begin(Pool *pool) {
    size_t alignment = _Alignof(DigestStream);
    char *block = pool_alloc(pool, sizeof(DigestStream) + alignment, 1);
    DigestStream *stream = (void *)(block + alignment - (uintptr_t)block % alignment);
    XXH3_128bits_reset(&stream->state);
    return stream;
}

void digest_add(DigestStream *stream, const void *bytes, size_t length) {
    XXH3_128bits_update(&stream->state, bytes, length);
}

Digest digest_end(const DigestStream *stream) {
    return in_order(XXH3_128bits_digest(&stream->state));
}
