#include "runtime/position/store.h"

#include "runtime/base/integers.h"
#include "runtime/position/keys.h"

enum { BITS_BESIDE_MASK = 7 };

static int packed_field_bits(const Kind *kind) {
    for (size_t i = 0; i < kind->field_count; i++) {
        if (kind->fields[i].type != FIELD_NUMBER && kind->fields[i].type != FIELD_BOOL) {
            return 0;
        }
    }
    if (kind->field_count > MOST_PACKED_FIELDS) {
        return 0;
    }
    if (kind->starts_with_mask && kind->field_count <= 3) {
        return BITS_BESIDE_MASK;
    }
    return kind->field_count == 0 ? PAYLOAD_BITS : PAYLOAD_BITS / (int)kind->field_count;
}

static bool has_only_numbers(const Kind *kind) {
    for (size_t i = 0; i < kind->field_count; i++) {
        if (kind->fields[i].type != FIELD_NUMBER) {
            return false;
        }
    }
    return true;
}

static void set_up(Store *store, Pool *parent, const Table *table) {
    Pool *pool = pool_new(parent);
    store->pool = pool;
    store->context = pool_context(pool);
    store->table = table;
    store->kinds = POOL_ARRAY(pool, KindStore, table->kind_count);
    for (size_t i = 0; i < table->kind_count; i++) {
        const Kind *kind = &table->kinds[i];
        store->kinds[i].field_bits = packed_field_bits(kind);
        store->kinds[i].first_bits = PAYLOAD_BITS - (int)larger(0, (int64_t)kind->field_count - 1) *
                                                        store->kinds[i].field_bits;
        if (store->kinds[i].field_bits != 0 && has_only_numbers(kind)) {
            store->kinds[i].plain_fields = (int)kind->field_count;
        }
        FieldType only = kind->field_count == 1 ? kind->fields[0].type : FIELD_NUMBER;
        store->kinds[i].packs_list = only == FIELD_LIST || only == FIELD_BAG;
        store->kinds[i].is_bag = only == FIELD_BAG;
        store->kinds[i].keys = interner_new(pool);
    }
    store->shared_keys = interner_new(pool);
    store->permanent = arena_new(pool);
    VEC_RESERVE(pool, &store->key, LONGEST_VARINT);
}

Store *store_new(Pool *pool, const Table *table) {
    Store *store = POOL_NEW(pool, Store);
    set_up(store, pool, table);
    return store;
}

/* A list written in the game's text keeps its shared_id, so no number is ever given out twice. */
void store_forget(Store *store, Pool *pool) {
    uint64_t numbered = (uint64_t)store->forgotten_lists + store->shared_lists.count;
    if (numbered <= INT32_MAX) {
        Store fresh = {.forgotten_lists = (uint32_t)numbered};
        set_up(&fresh, pool, store->table);
        pool_free(store->pool);
        *store = fresh;
    }
}

bool store_is_needed_by(Value value) {
    bool is_needed = value.type == VALUE_LIST && value.list->is_permanent;
    for (int64_t i = 0; value_is_game(value) && i < game_size(value); i++) {
        is_needed |= (game_part(value, i) & INTERNED_BIT) != 0;
    }
    for (int64_t i = 0; value.type == VALUE_LIST && value.list->items && i < value.list->length;
         i++) {
        is_needed |= store_is_needed_by(value.list->items[i]);
    }
    return is_needed;
}

uint32_t store_intern(Store *store, Interner *interner, const Value *values, size_t count) {
    key_write(store, values, count);
    return interner_add(interner, store->key.items, store->key.count);
}

static bool pack(const KindStore *layout, const Value *fields, size_t count, uint64_t *payload) {
    for (size_t i = 0; i < count; i++) {
        int bits = i == 0 ? layout->first_bits : layout->field_bits;
        if ((uint64_t)fields[i].integer >> bits != 0) {
            return false;
        }
        *payload = *payload << bits | (uint64_t)fields[i].integer;
    }
    return true;
}

Position store_pack_list(const Store *store, int kind_index, Value list) {
    enum { ROOM = PAYLOAD_BITS - ITEM_WIDTH_BITS - 1, WIDEST = 1 << ITEM_WIDTH_BITS };
    if (list.type != VALUE_LIST || list.list->length > ROOM) {
        return NO_POSITION;
    }
    int length = (int)list.list->length;
    const Value *items = list.list->items;
    Value spelt_out[ROOM];
    if (UNLIKELY(items == NULL)) {
        for (int i = 0; i < length; i++) {
            spelt_out[i] = list_item(list.list, i);
        }
        items = spelt_out;
    }
    uint64_t all_bits = 1;
    int64_t types = 0;
    for (int i = 0; i < length; i++) {
        all_bits |= (uint64_t)items[i].integer;
        types |= items[i].type;
    }
    int bits = bit_length(all_bits);
    if (types != VALUE_INTEGER || bits > WIDEST || bits * length > ROOM) {
        return NO_POSITION;
    }
    for (int i = 1; store->kinds[kind_index].is_bag && i < length; i++) {
        if (items[i].integer < items[i - 1].integer) {
            return NO_POSITION;
        }
    }
    uint64_t payload = 1;
    for (int i = 0; i < length; i++) {
        payload = payload << bits | (uint64_t)items[i].integer;
    }
    return position_packed(kind_index, payload << ITEM_WIDTH_BITS | (uint64_t)(bits - 1));
}

static Value unpack_list(Arena *arena, uint64_t payload) {
    int bits = packed_item_bits(payload);
    payload >>= ITEM_WIDTH_BITS;
    int length = (bit_length(payload) - 1) / bits;
    Value *items = ARENA_ARRAY(arena, Value, length);
    for (int i = length; i-- > 0; payload >>= bits) {
        items[i] = value_integer((int64_t)(payload & ((UINT64_C(1) << bits) - 1)));
    }
    return value_list_over(arena, items, length);
}

Position store_position(Store *store, const Kind *kind, const Value *fields) {
    KindStore *own = &store->kinds[kind->index];
    uint64_t payload = 0;
    if (own->field_bits != 0 && pack(own, fields, kind->field_count, &payload)) {
        return position_packed(kind->index, payload);
    }
    Position packed =
        own->packs_list ? store_pack_list(store, kind->index, fields[0]) : NO_POSITION;
    if (packed != NO_POSITION) {
        return packed;
    }
    int depth = key_write(store, fields, kind->field_count);
    if (depth > MAX_VALUE_DEPTH) {
        value_fail_too_deep(store->context);
    }
    context_spend(store->context, 4);
    VEC_RESERVE(store->pool, &own->depths, 1);
    uint32_t number = interner_add(&own->keys, store->key.items, store->key.count);
    if (number == own->depths.count) {
        own->depths.items[own->depths.count++] = (uint16_t)depth;
    }
    return position_packed(kind->index, number) | INTERNED_BIT;
}

void store_read_fields(Store *store, Position position, Arena *arena, Value *fields) {
    const Kind *kind = store_kind(store, position);
    const KindStore *own = &store->kinds[kind->index];
    uint64_t payload = position & PAYLOAD_MASK;
    if (position & INTERNED_BIT) {
        key_read_fields(store, interner_key(&own->keys, payload), kind, arena, fields);
        return;
    }
    if (own->packs_list) {
        fields[0] = unpack_list(arena, payload);
        return;
    }
    for (size_t i = kind->field_count; i-- > 0; payload >>= own->field_bits) {
        fields[i].integer =
            (int64_t)(i == 0 ? payload : payload & ((UINT64_C(1) << own->field_bits) - 1));
        fields[i].type = kind->fields[i].type == FIELD_BOOL ? VALUE_TRUTH : VALUE_INTEGER;
    }
}
