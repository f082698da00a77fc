#include "runtime/position/shelf.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { FIRST_SLOT_COUNT = 64, MOST_KEYS = INT32_MAX, SLOTS_AT_ONCE = 16 };

static uint32_t hash_of(ShelvedKey key) {
    return (uint32_t)XXH3_64bits(key.bytes, key.length);
}

static size_t home_of(const Shelf *shelf, uint32_t hash) {
    return (size_t)((uint64_t)hash * (shelf->slot_count / 2) >> 31);
}

static size_t slot_after(const Shelf *shelf, size_t at) {
    return at + 1 < shelf->slot_count ? at + 1 : 0;
}

static void put_in_slot(Shelf *shelf, uint64_t slot) {
    size_t at = home_of(shelf, (uint32_t)(slot >> 32));
    while (shelf->slots[at] != 0) {
        at = slot_after(shelf, at);
    }
    shelf->slots[at] = slot;
}

/* From the keys themselves, so that there are never two tables. Each slot waits its turn in a
 * queue, while its home is fetched. */
static void fill_slots(Shelf *shelf) {
    uint64_t queue[SLOTS_AT_ONCE] = {0};
    memset(shelf->slots, 0, shelf->slot_count * sizeof *shelf->slots);
    for (size_t number = 0; number < shelf->places.count + SLOTS_AT_ONCE; number++) {
        uint64_t *waiting = &queue[number % SLOTS_AT_ONCE];
        if (*waiting != 0) {
            put_in_slot(shelf, *waiting);
        }
        *waiting = 0;
        if (number < shelf->places.count && shelf_has_flag(shelf, number, SHELF_USED)) {
            uint32_t hash = hash_of(shelf_key(shelf, number));
            __builtin_prefetch(&shelf->slots[home_of(shelf, hash)]);
            *waiting = (uint64_t)hash << 32 | (number + 1);
        }
    }
}

__attribute__((noinline)) static void grow_slots(Shelf *shelf) {
    size_t old = shelf->slot_count;
    uint64_t count =
        old == 0 ? FIRST_SLOT_COUNT : old + pool_growth(shelf->pool, old, sizeof *shelf->slots);
    shelf->slots = pool_resize(shelf->pool, shelf->slots, count, sizeof *shelf->slots);
    shelf->slot_count = (size_t)count;
    fill_slots(shelf);
}

static uint32_t append(Shelf *shelf, const uint8_t *key, size_t length) {
    if (shelf->count == MOST_KEYS) {
        fail_limit(pool_context(shelf->pool), "ask about a smaller position",
                   "more than %d positions of one kind", MOST_KEYS);
    }
    VEC_RESERVE(shelf->pool, &shelf->bytes, length + LONGEST_VARINT);
    size_t number = shelf->first_free;
    while (number < shelf->places.count && shelf->places.items[number] != 0) {
        number++;
    }
    if (number == shelf->places.count) {
        VEC_PUSH(shelf->pool, &shelf->places, 0);
    }
    shelf->places.items[number] = (uint64_t)shelf->bytes.count << SHELF_FLAG_BITS | SHELF_USED;
    uint8_t *start = varint_write(shelf->bytes.items + shelf->bytes.count, length);
    memcpy(start, key, length);
    shelf->bytes.count = (size_t)(start - shelf->bytes.items) + length;
    shelf->first_free = number + 1;
    shelf->count++;
    return (uint32_t)number;
}

uint32_t shelf_add(Shelf *shelf, const uint8_t *key, size_t length, bool *is_new) {
    if (UNLIKELY(shelf->count >= shelf->slot_count / 4 * 3)) {
        grow_slots(shelf);
    }
    uint32_t hash = hash_of((ShelvedKey){key, length});
    size_t at = home_of(shelf, hash);
    *is_new = false;
    for (; shelf->slots[at] != 0; at = slot_after(shelf, at)) {
        uint32_t number = (uint32_t)shelf->slots[at] - 1;
        if (shelf->slots[at] >> 32 == hash) {
            ShelvedKey other = shelf_key(shelf, number);
            if (other.length == length && memcmp(other.bytes, key, length) == 0) {
                return number;
            }
        }
    }
    uint32_t number = append(shelf, key, length);
    shelf->slots[at] = (uint64_t)hash << 32 | (number + 1);
    *is_new = true;
    return number;
}

/* The entry in `places` of the key that is written at this offset. */
static uint64_t *place_of(const Shelf *shelf, ShelvedKey key, size_t offset) {
    uint32_t hash = hash_of(key);
    for (size_t at = home_of(shelf, hash);; at = slot_after(shelf, at)) {
        uint64_t *place = &shelf->places.items[(uint32_t)shelf->slots[at] - 1];
        if (shelf->slots[at] >> 32 == hash && *place != 0 && *place >> SHELF_FLAG_BITS == offset) {
            return place;
        }
    }
}

static void close_gaps(Shelf *shelf) {
    uint8_t *bytes = shelf->bytes.items;
    size_t kept = 0;
    for (size_t offset = 0, size = 0; offset < shelf->bytes.count; offset += size) {
        ShelvedKey key = {bytes + offset, 0};
        key.length = (size_t)varint_read(&key.bytes);
        size = (size_t)(key.bytes - bytes) - offset + key.length;
        uint64_t *place = place_of(shelf, key, offset);
        if (*place & (SHELF_HELD | SHELF_MARKED)) {
            *place = (uint64_t)kept << SHELF_FLAG_BITS | (*place & (SHELF_USED | SHELF_HELD));
            memmove(bytes + kept, bytes + offset, size);
            kept += size;
        } else {
            *place = 0;
            shelf->count--;
        }
    }
    shelf->bytes.count = kept;
}

void shelf_sweep(Shelf *shelf) {
    if (shelf->count == 0) {
        return;
    }
    close_gaps(shelf);
    size_t enough = FIRST_SLOT_COUNT + 2 * shelf->count;
    shelf->slot_count = enough < shelf->slot_count ? enough : shelf->slot_count;
    shelf->bytes.capacity = shelf->bytes.count;
    shelf->first_free = 0;
    fill_slots(shelf);
    shelf->slots = pool_resize(shelf->pool, shelf->slots, shelf->slot_count, sizeof *shelf->slots);
    shelf->bytes.items = pool_resize(shelf->pool, shelf->bytes.items, shelf->bytes.capacity, 1);
}
