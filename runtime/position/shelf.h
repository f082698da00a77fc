/* Gives each distinct key a number, as an Interner does, but can take keys off again. Those that
 * stay keep their numbers, and the others are given out afresh. */
#ifndef GRUNDY_POSITION_SHELF_H
#define GRUNDY_POSITION_SHELF_H

#include "runtime/base/intern.h"

typedef struct {
    Pool *pool;
    uint64_t *slots; /* 32 bits of hash, then the number + 1; 0 is empty */
    size_t slot_count;
    Bytes bytes;          /* each key, after its length as a varint */
    VEC(uint64_t) places; /* by number: where that is, then flags; 0 if the number is free */
    size_t count, held_count;
    size_t first_free; /* no lower number is */
} Shelf;

/* A key that is held stays for good; one that is marked, through the next sweep. */
enum { SHELF_USED = 1, SHELF_HELD = 2, SHELF_MARKED = 4, SHELF_FLAG_BITS = 3 };

typedef struct {
    const uint8_t *bytes;
    size_t length;
} ShelvedKey;

enum { LONGEST_VARINT = 10 };

static inline uint8_t *varint_write(uint8_t *out, uint64_t number) {
    for (; number >= 0x80; number >>= 7) {
        *out++ = (uint8_t)(number | 0x80);
    }
    *out++ = (uint8_t)number;
    return out;
}

static inline uint64_t varint_read(const uint8_t **cursor) {
    uint64_t number = 0;
    for (int shift = 0;; shift += 7) {
        uint8_t byte = *(*cursor)++;
        number |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            return number;
        }
    }
}

/* A new key gets a number no greater than places.count was. */
uint32_t shelf_add(Shelf *shelf, const uint8_t *key, size_t length, bool *is_new);

/* Valid until the shelf next changes. */
static inline ShelvedKey shelf_key(const Shelf *shelf, size_t number) {
    const uint8_t *bytes = shelf->bytes.items + (shelf->places.items[number] >> SHELF_FLAG_BITS);
    size_t length = (size_t)varint_read(&bytes);
    return (ShelvedKey){bytes, length};
}

static inline bool shelf_has_flag(const Shelf *shelf, size_t number, uint64_t flags) {
    return (shelf->places.items[number] & flags) != 0;
}

static inline void shelf_hold(Shelf *shelf, size_t number) {
    if (!shelf_has_flag(shelf, number, SHELF_HELD)) {
        shelf->places.items[number] |= SHELF_HELD;
        shelf->held_count++;
    }
}

static inline void shelf_mark(Shelf *shelf, size_t number) {
    shelf->places.items[number] |= SHELF_MARKED;
}

/* Takes off the keys that are neither held nor marked, and gives back their memory. It needs none.
 */
void shelf_sweep(Shelf *shelf);

#endif
