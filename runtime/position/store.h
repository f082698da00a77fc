/* Positions as 64-bit numbers. One whose fields are a few small numbers, or one short list of them,
 * is packed into the number itself, so building it touches no memory; any other is interned as a
 * compact string of bytes (keys.h).
 *
 *   bit 63: free for the user   bits 55-62: kind + 1   bit 54: interned   bits 0-53: payload
 */
#ifndef GRUNDY_POSITION_STORE_H
#define GRUNDY_POSITION_STORE_H

#include "runtime/base/intern.h"
#include "runtime/position/packing.h"
#include "runtime/position/table.h"

enum { FAMILY_COUNT = 512 };

#define PAYLOAD_MASK ((UINT64_C(1) << PAYLOAD_BITS) - 1)
/* No kind has this number. */
#define NO_POSITION UINT64_C(0)
#define INTERNED_BIT (UINT64_C(1) << PAYLOAD_BITS)

typedef struct {
    int field_bits;   /* the width of each packed field but the first; 0 if they are never packed */
    int first_bits;   /* the rest of the payload */
    int plain_fields; /* how many fields there are, if all are packed numbers; else 0 */
    bool packs_list;  /* its only field is a list, packed when short: see store_pack_list */
    bool is_bag;
    Interner keys;
    VEC(uint16_t) depths; /* of each interned position: games may nest in fields without end */
} KindStore;

/* A long list is stored once, however many keys mention it. */
typedef struct {
    const List *list; /* a lasting copy, made once the list has been read twice */
    uint16_t depth;
    bool was_read;
    bool has_negative;
} SharedList;

typedef struct Store {
    Pool *pool;
    Context *context;
    const Table *table;
    KindStore *kinds;
    Bytes key; /* a stack of keys being written */
    Interner shared_keys;
    VEC(SharedList) shared_lists;
    uint32_t forgotten_lists; /* a list whose shared_id is no greater is new to the store */
    Arena permanent;
} Store;

Store *store_new(Pool *pool, const Table *table);

/* Frees every interned position and permanent list. The store stays where it is, in `pool`. */
void store_forget(Store *store, Pool *pool);

/* Whether the value would not outlive that. */
bool store_is_needed_by(Value value);

static inline int position_kind_index(Position position) {
    return (int)(position >> (PAYLOAD_BITS + 1)) - 1;
}

static inline const Kind *store_kind(const Store *store, Position position) {
    return &store->table->kinds[position_kind_index(position)];
}

/* The packed position of a kind with this payload; the first field is the most significant. */
static inline Position position_packed(int kind_index, uint64_t payload) {
    return (uint64_t)(kind_index + 1) << (PAYLOAD_BITS + 1) | payload;
}

static inline int packed_item_bits(uint64_t payload) {
    return (int)(payload & ((1 << ITEM_WIDTH_BITS) - 1)) + 1;
}

/* NO_POSITION unless the value is a list of natural numbers that fits, and is sorted if it must be.
 */
Position store_pack_list(const Store *store, int kind_index, Value list);

static inline Packing store_packing(const Store *store, const Kind *kind) {
    const KindStore *layout = &store->kinds[kind->index];
    return (Packing){kind->index, (int)kind->field_count, layout->field_bits, layout->first_bits,
                     layout->packs_list};
}

/* The quick way to a position. Returns NO_POSITION unless the fields can be packed, which shows
 * that they have the right types and are not negative. */
static inline Position store_pack(const Store *store, int kind_index, const Value *fields) {
    const KindStore *layout = &store->kinds[kind_index];
    if (layout->plain_fields == 0) {
        return layout->packs_list ? store_pack_list(store, kind_index, fields[0]) : NO_POSITION;
    }
    int bits = layout->field_bits;
    uint64_t payload = (uint64_t)fields[0].integer;
    uint64_t all_bits = 0;
    uint64_t trouble = (uint64_t)fields[0].type | payload >> layout->first_bits;
    for (int i = 1; i < layout->plain_fields; i++) {
        trouble |= (uint64_t)fields[i].type;
        all_bits |= (uint64_t)fields[i].integer;
        payload = payload << bits | (uint64_t)fields[i].integer;
    }
    return (trouble | all_bits >> bits) == 0 ? position_packed(kind_index, payload) : NO_POSITION;
}

/* The position with these fields, which must have the kind's types. Legality is not tested. */
Position store_position(Store *store, const Kind *kind, const Value *fields);

/* Writes out a position's fields; their lists go in the arena. */
void store_read_fields(Store *store, Position position, Arena *arena, Value *fields);

static inline void store_fields(Store *store, Position position, Arena *arena, Value *fields) {
    if (store->kinds[position_kind_index(position)].plain_fields == 1 &&
        !(position & INTERNED_BIT)) {
        fields[0] = value_integer((int64_t)(position & PAYLOAD_MASK));
    } else {
        store_read_fields(store, position, arena, fields);
    }
}

/* Numbers a tuple of values in `interner`: equal tuples, and only they, get equal numbers. */
uint32_t store_intern(Store *store, Interner *interner, const Value *values, size_t count);

#endif
