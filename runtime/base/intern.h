/* Gives each distinct string of bytes a number, counting from 0. */
#ifndef GRUNDY_BASE_INTERN_H
#define GRUNDY_BASE_INTERN_H

#include "runtime/base/pool.h"

typedef VEC(uint8_t) Bytes;

typedef struct {
    Pool *pool;
    uint64_t *slots; /* 32 bits of hash, then the number + 1; 0 is empty */
    size_t slot_count;
    Bytes bytes;
    VEC(size_t) ends; /* where each string stops in `bytes` */
} Interner;

static inline Interner interner_new(Pool *pool) {
    return (Interner){.pool = pool};
}

uint32_t interner_add(Interner *interner, const uint8_t *key, size_t length);

/* Valid until the next string is added. */
static inline const uint8_t *interner_key(const Interner *interner, size_t number) {
    return interner->bytes.items + (number == 0 ? 0 : interner->ends.items[number - 1]);
}

#endif
