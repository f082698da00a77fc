/* Positions as 64-bit numbers. One whose fields fit is packed into the number itself (packing.h),
 * so building it touches no memory; any other is interned as a compact string of bytes (keys.h). */
#ifndef GRUNDY_POSITION_STORE_H
#define GRUNDY_POSITION_STORE_H

#include "runtime/position/packing.h"
#include "runtime/position/shelf.h"
#include "runtime/position/table.h"

enum { FAMILY_COUNT = 512 };

#define PAYLOAD_MASK ((UINT64_C(1) << PAYLOAD_BITS) - 1)
/* No kind has this number. */
#define NO_POSITION UINT64_C(0)
#define INTERNED_BIT (UINT64_C(1) << PAYLOAD_BITS)

typedef struct {
    Packing packing;
    int plain_fields;  /* how many fields there are, if all are numbers; else 0 */
    bool is_unsigned;  /* no field is signed */
    bool is_one_heap;  /* its only field is a natural number, which is the payload */
    bool is_one_board; /* its only field is a board, which is the payload if it is small */
    bool has_figure;
    VEC(uint16_t) weights; /* of each interned position, if so */
    Shelf keys;
    VEC(uint16_t) depths; /* of each interned position: games may nest in fields without end */
} KindStore;

/* A long list is stored once, however many keys mention it. */
typedef struct {
    const List *list; /* a lasting copy, made once the list has been read twice */
    uint64_t weight;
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
    Shelf shared_keys;
    VEC(SharedList) shared_lists;
    uint32_t forgotten_lists; /* a list whose shared_id is no greater is new to the store */
    Arena permanent;
    bool is_literal;  /* no position is to stand for those that are like it */
    bool is_glancing; /* what is read now will not be wanted again */
    /* A key made while the store is lending is *loose*: only the borrower, a search, knows its
     * number, so it can be freed. Once anything else is given that position, it is held for good.
     * Whatever keeps a position that it met during a loan must call store_hold. */
    const void *borrower;
    bool is_lending;
} Store;

Store *store_new(Pool *pool, const Table *table);

/* Frees every interned position and permanent list. The store stays where it is, in `pool`. */
void store_forget(Store *store, Pool *pool);

/* Whether the value would not outlive that. */
bool store_is_needed_by(Value value);

/* Holds the positions in the value. */
void store_hold(Store *store, Value value);

int64_t store_loose_count(const Store *store);

/* The borrower marks the positions that it still needs; the sweep frees the other loose keys. */
void store_mark(Store *store, Position position);
void store_sweep(Store *store);

static inline int position_kind_index(Position position) {
    return (int)(position >> (PAYLOAD_BITS + 1)) - 1;
}

static inline const Kind *store_kind(const Store *store, Position position) {
    return &store->table->kinds[position_kind_index(position)];
}

static inline Position position_packed(int kind_index, uint64_t payload) {
    return key_of_kind(kind_index, payload);
}

static inline Packing store_packing(const Store *store, const Kind *kind) {
    return store->kinds[kind->index].packing;
}

/* See packing_is_usual. */
static inline bool store_is_usual(const Store *store, Position position) {
    return !(position & INTERNED_BIT) &&
           packing_is_usual(&store->kinds[position_kind_index(position)].packing, position);
}

/* Whether it is packed as bit fields of fixed widths. */
static inline bool store_is_row(const Store *store, Position position) {
    return !(position & INTERNED_BIT) &&
           packing_is_row(&store->kinds[position_kind_index(position)].packing, position);
}

/* Whether such positions of one kind are in the same order as their fields. */
static inline bool store_is_in_order(const Store *store, Position position) {
    return store_is_row(store, position) && store->kinds[position_kind_index(position)].is_unsigned;
}

/* A guess at how hard a position is. A mask counts by its bits, and any other number by its size.
 */
uint64_t store_weight(const Store *store, Position position);

/* Some bits of the fields, in which the same move tends to make the same change. */
uint64_t store_leading_bits(const Store *store, Position position);

Position store_pack_any(const Store *store, int kind_index, const Value *fields);

/* The quick way to a position. Returns NO_POSITION unless the fields can be packed, which shows
 * that they have the right types, that bags are sorted, and that only signed fields are negative.
 */
static inline Position store_pack(const Store *store, int kind_index, const Value *fields) {
    const KindStore *own = &store->kinds[kind_index];
    if (own->is_one_heap && fields[0].type == VALUE_INTEGER &&
        (uint64_t)fields[0].integer <= PAYLOAD_MASK) {
        return packing_key(&own->packing, (Key)fields[0].integer);
    }
    return store_pack_any(store, kind_index, fields);
}

/* The position with these fields, which must have the kind's types. Legality is not tested. */
Position store_position(Store *store, const Kind *kind, const Value *fields);

/* The rare parts of the two below. */
Position store_twin_of_fields(Store *store, const Kind *kind, const Value *fields, Arena *scratch);
Position store_twin(Store *store, Position position, Arena *scratch);

/* A position that plays exactly like this one, and stands for all that differ from it only by the
 * kind's likeness. Solvers work on such twins; a user never sees them. */
static inline Position store_canonical(Store *store, Position position, Arena *scratch) {
    return store_kind(store, position)->likeness == LIKENESS_NONE || store->is_literal
               ? position
               : store_twin(store, position, scratch);
}

static inline Position store_canonical_position(Store *store, const Kind *kind, const Value *fields,
                                                Arena *scratch) {
    return kind->likeness == LIKENESS_NONE || store->is_literal
               ? store_position(store, kind, fields)
               : store_twin_of_fields(store, kind, fields, scratch);
}

/* Writes out a position's fields; their lists go in the arena. */
void store_read_fields(Store *store, Position position, Arena *arena, Value *fields);

static inline void store_fields(Store *store, Position position, Arena *arena, Value *fields) {
    if (store->kinds[position_kind_index(position)].is_one_heap && !(position & INTERNED_BIT)) {
        fields[0] = value_integer((int64_t)(position & PAYLOAD_MASK));
    } else {
        store_read_fields(store, position, arena, fields);
    }
}

/* Numbers a tuple of values in `interner`: equal tuples, and only they, get equal numbers. */
uint32_t store_intern(Store *store, Interner *interner, const Value *values, size_t count);

#endif
