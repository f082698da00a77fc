/* A key is a string of items. Each starts with one byte: a small number as itself, or a tag. */
#include "runtime/position/store.h"

#include <string.h>

#include "runtime/base/integers.h"
#include "runtime/base/sort.h"

enum {
    TAG_INTEGER = 240, /* a signed varint */
    TAG_FALSE,
    TAG_TRUE,
    TAG_LIST,   /* the length, then the items */
    TAG_RANGE,  /* the first item and the length; every long run of consecutive numbers is one */
    TAG_SHARED, /* the number of any other long list */
    TAG_GAME,   /* the count, then the parts in increasing order */
};

enum { LONGEST_INLINE_LIST = 48, BITS_BESIDE_MASK = 7, LONGEST_VARINT = 10 };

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

static bool is_shared(const Store *store, const List *list) {
    return list->shared_id > store->forgotten_lists;
}

static uint32_t shared_number(const Store *store, const List *list) {
    return list->shared_id - store->forgotten_lists - 1;
}

/* Writing keys. Each function returns the depth of what it wrote. */

static void write_varint(Store *store, uint64_t number) {
    VEC_RESERVE(store->pool, &store->key, LONGEST_VARINT);
    for (; number >= 0x80; number >>= 7) {
        store->key.items[store->key.count++] = (uint8_t)(number | 0x80);
    }
    store->key.items[store->key.count++] = (uint8_t)number;
}

static void write_tagged(Store *store, uint8_t tag, uint64_t number) {
    VEC_PUSH(store->pool, &store->key, tag);
    write_varint(store, number);
}

static uint64_t fold_sign(int64_t integer) {
    return (uint64_t)integer << 1 ^ (uint64_t)(integer >> 63);
}

static int write_value(Store *store, Value value);

static int write_items(Store *store, const List *list) {
    int depth = 0;
    int64_t i = 0;
    VEC_RESERVE(store->pool, &store->key, list->length);
    if (list->items != NULL) {
        const Value *items = list->items;
        uint8_t *out = store->key.items + store->key.count;
        for (int64_t length = list->length; i < length && items[i].type == VALUE_INTEGER &&
                                            (uint64_t)items[i].integer < TAG_INTEGER;
             i++) {
            out[i] = (uint8_t)items[i].integer;
        }
        store->key.count += (size_t)i;
    }
    for (; i < list->length; i++) {
        int inner = write_value(store, list_item(list, i));
        depth = inner > depth ? inner : depth;
    }
    context_spend(store->context, 1 + list->length / 4);
    return depth + 1;
}

static bool is_consecutive(const List *list) {
    for (int64_t i = 0; list->items != NULL && i < list->length; i++) {
        const Value *item = &list->items[i];
        if (item->type != VALUE_INTEGER ||
            (i > 0 && (item->integer == INT64_MIN || item->integer - 1 != item[-1].integer))) {
            return false;
        }
    }
    return true;
}

static void share_list(Store *store, const List *list) {
    size_t start = store->key.count;
    write_tagged(store, TAG_LIST, (uint64_t)list->length);
    SharedList shared = {.depth = (uint16_t)write_items(store, list)};
    shared.has_negative = store_has_negative(store, list);
    VEC_RESERVE(store->pool, &store->shared_lists, 1);
    uint32_t number =
        interner_add(&store->shared_keys, store->key.items + start, store->key.count - start);
    if (number == store->shared_lists.count) {
        store->shared_lists.items[store->shared_lists.count++] = shared;
    }
    store->key.count = start;
    ((List *)list)->shared_id = store->forgotten_lists + number + 1;
}

static int write_list(Store *store, const List *list) {
    if (list->length <= LONGEST_INLINE_LIST) {
        write_tagged(store, TAG_LIST, (uint64_t)list->length);
        return write_items(store, list);
    }
    if (!is_shared(store, list) && is_consecutive(list)) {
        context_spend(store->context, list->items != NULL ? list->length / 16 : 0);
        write_tagged(store, TAG_RANGE, fold_sign(list_item(list, 0).integer));
        write_varint(store, (uint64_t)list->length);
        return 1;
    }
    if (!is_shared(store, list)) {
        share_list(store, list);
    }
    write_tagged(store, TAG_SHARED, shared_number(store, list));
    return store->shared_lists.items[shared_number(store, list)].depth;
}

static int compare_parts(const void *left, const void *right) {
    Position a = 0;
    Position b = 0;
    memcpy(&a, left, sizeof a);
    memcpy(&b, right, sizeof b);
    return (a > b) - (a < b);
}

static int write_game(Store *store, Value game) {
    size_t count = (size_t)game_size(game);
    write_tagged(store, TAG_GAME, count);
    VEC_RESERVE(store->pool, &store->key, count * sizeof(Position));
    uint8_t *parts = store->key.items + store->key.count;
    int depth = 0;
    for (size_t i = 0; i < count; i++) {
        Position part = game_part(game, (int64_t)i);
        memcpy(parts + i * sizeof part, &part, sizeof part);
        if (part & INTERNED_BIT) {
            int inner = store->kinds[position_kind_index(part)].depths.items[part & PAYLOAD_MASK];
            depth = inner > depth ? inner : depth;
        }
    }
    sort_items(store->context, parts, count, sizeof(Position), compare_parts);
    store->key.count += count * sizeof(Position);
    context_spend(store->context, (int64_t)count);
    return depth + 1;
}

static int write_value(Store *store, Value value) {
    switch (value.type) {
    case VALUE_INTEGER:
        if ((uint64_t)value.integer < TAG_INTEGER) {
            VEC_PUSH(store->pool, &store->key, (uint8_t)value.integer);
        } else {
            write_tagged(store, TAG_INTEGER, fold_sign(value.integer));
        }
        return 0;
    case VALUE_TRUTH:
        VEC_PUSH(store->pool, &store->key, value.integer ? TAG_TRUE : TAG_FALSE);
        return 0;
    case VALUE_LIST:
        return write_list(store, value.list);
    default:
        return write_game(store, value);
    }
}

static int write_key(Store *store, const Value *values, size_t count) {
    int depth = 0;
    store->key.count = 0;
    for (size_t i = 0; i < count; i++) {
        int inner = write_value(store, values[i]);
        depth = inner > depth ? inner : depth;
    }
    return depth;
}

uint32_t store_intern(Store *store, Interner *interner, const Value *values, size_t count) {
    write_key(store, values, count);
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
    int depth = write_key(store, fields, kind->field_count);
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

bool store_has_negative(Store *store, const List *list) {
    if (list->items == NULL) {
        return list->length > 0 && list->first < 0;
    }
    if (is_shared(store, list)) {
        return store->shared_lists.items[shared_number(store, list)].has_negative;
    }
    context_spend(store->context, list->depth > 1 ? list->length : list->length / 16);
    for (int64_t i = 0; i < list->length; i++) {
        const Value *item = &list->items[i];
        if (item->type == VALUE_INTEGER
                ? item->integer < 0
                : item->type == VALUE_LIST && store_has_negative(store, item->list)) {
            return true;
        }
    }
    return false;
}

/* Reading keys. */

static uint64_t read_varint(const uint8_t **cursor) {
    uint64_t number = 0;
    for (int shift = 0;; shift += 7) {
        uint8_t byte = *(*cursor)++;
        number |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            return number;
        }
    }
}

static int64_t read_signed(const uint8_t **cursor) {
    uint64_t folded = read_varint(cursor);
    return (int64_t)(folded >> 1 ^ (0 - (folded & 1)));
}

static Value read_value(Store *store, Arena *arena, const uint8_t **cursor);

/* Most long lists belong to one position and are read once. One that is read again is probably a
 * board that many positions carry along, and is worth its memory. */
static Value read_shared(Store *store, Arena *arena, size_t number) {
    SharedList *shared = &store->shared_lists.items[number];
    if (shared->list != NULL) {
        return (Value){.list = shared->list, .type = VALUE_LIST};
    }
    bool is_permanent = shared->was_read;
    const uint8_t *cursor = interner_key(&store->shared_keys, number);
    Value value = read_value(store, is_permanent ? &store->permanent : arena, &cursor);
    list_being_built(value)->shared_id = store->forgotten_lists + (uint32_t)number + 1;
    list_being_built(value)->is_permanent = is_permanent;
    shared->list = is_permanent ? value.list : NULL;
    shared->was_read = true;
    return value;
}

static Value read_list(Store *store, Arena *arena, const uint8_t **cursor) {
    int64_t length = (int64_t)read_varint(cursor);
    Value *items = ARENA_ARRAY(arena, Value, length);
    for (int64_t i = 0; i < length; i++) {
        items[i] =
            **cursor < TAG_INTEGER ? value_integer(*(*cursor)++) : read_value(store, arena, cursor);
    }
    return value_list_over(arena, items, length);
}

static Value read_game(Arena *arena, const uint8_t **cursor) {
    Sum *sum = sum_new(arena, (int64_t)read_varint(cursor));
    size_t size = (size_t)sum->count * sizeof(Position);
    memcpy(sum->parts, *cursor, size);
    *cursor += size;
    return value_sum(sum);
}

static Value read_value(Store *store, Arena *arena, const uint8_t **cursor) {
    uint8_t tag = *(*cursor)++;
    switch (tag) {
    case TAG_INTEGER:
        return value_integer(read_signed(cursor));
    case TAG_FALSE:
    case TAG_TRUE:
        return value_truth(tag == TAG_TRUE);
    case TAG_LIST:
        return read_list(store, arena, cursor);
    case TAG_RANGE: {
        int64_t first = read_signed(cursor);
        return value_range(arena, first, first + ((int64_t)read_varint(cursor) - 1));
    }
    case TAG_SHARED:
        return read_shared(store, arena, read_varint(cursor));
    case TAG_GAME:
        return read_game(arena, cursor);
    default:
        return value_integer(tag);
    }
}

void store_read_fields(Store *store, Position position, Arena *arena, Value *fields) {
    const Kind *kind = store_kind(store, position);
    const KindStore *own = &store->kinds[kind->index];
    uint64_t payload = position & PAYLOAD_MASK;
    if (position & INTERNED_BIT) {
        const uint8_t *cursor = interner_key(&own->keys, payload);
        for (size_t i = 0; i < kind->field_count; i++) {
            fields[i] = read_value(store, arena, &cursor);
            if (kind->fields[i].type == FIELD_TEXT) {
                list_being_built(fields[i])->is_text = true;
            }
        }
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
