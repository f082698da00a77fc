#include "runtime/position/store.h"

#include <string.h>

#include "runtime/base/integers.h"
#include "runtime/position/keys.h"
#include "runtime/position/kind.h"
#include "runtime/position/layout.h"
#include "runtime/value/board/board.h"

static void set_up_kind(KindStore *own, Pool *pool, const Kind *kind) {
    *own = (KindStore){layout_of_kind(kind), (int)kind->field_count, .is_unsigned = true,
                       .keys.pool = pool};
    for (size_t i = 0; i < kind->field_count; i++) {
        own->plain_fields = kind->fields[i].type == FIELD_NUMBER ? own->plain_fields : 0;
        own->has_figure |= field_holds_figure(&kind->fields[i]);
        own->is_unsigned &= !kind->fields[i].is_signed;
    }
    own->is_one_heap = own->plain_fields == 1 && own->is_unsigned;
    own->is_one_board = kind->field_count == 1 && kind->fields[0].type == FIELD_BOARD;
}

static void set_up(Store *store, Pool *parent, const Table *table) {
    Pool *pool = pool_new(parent);
    store->pool = pool;
    store->context = pool_context(pool);
    store->table = table;
    store->kinds = POOL_ARRAY(pool, KindStore, table->kind_count);
    for (size_t i = 0; i < table->kind_count; i++) {
        set_up_kind(&store->kinds[i], pool, &table->kinds[i]);
    }
    store->shared_keys = (Shelf){.pool = pool};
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
        Store fresh = {.forgotten_lists = (uint32_t)numbered, .is_literal = store->is_literal};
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
    bool was_lending = store->is_lending;
    store->is_lending = false;
    key_write(store, values, count);
    store->is_lending = was_lending;
    return interner_add(interner, store->key.items, store->key.count);
}

/* Writes the list at `words`, unless it is something else, or no payload could hold it. */
static bool list_as_words(Value value, bool is_bag, Word *words, const Word *end) {
    if (value.type != VALUE_LIST || value.list->length >= end - words) {
        return false;
    }
    const Value *items = value.list->items;
    Word length = words[0] = value.list->length;
    if (UNLIKELY(items == NULL)) {
        for (Word i = 0; i < length; i++) {
            words[1 + i] = value.list->first + i;
        }
        return true;
    }
    int64_t trouble = 0;
    for (Word i = 0; i < length; i++) {
        trouble |= items[i].type;
        words[1 + i] = items[i].integer;
    }
    for (Word i = 1; is_bag && i < length; i++) {
        trouble |= words[i + 1] < words[i];
    }
    return trouble == 0;
}

__attribute__((noinline)) static Position pack_values(const Packing *packing, const Value *fields) {
    Word words[MAX_FIELDS];
    Word room[PACKED_LIST_WORDS];
    Word *next = room;
    for (int i = 0; i < packing->field_count; i++) {
        int type = packing->fields[i].type;
        if (type == PACKED_NUMBER || type == PACKED_TRUTH) {
            words[i] = fields[i].integer;
            if (fields[i].type != (type == PACKED_NUMBER ? VALUE_INTEGER : VALUE_TRUTH)) {
                return NO_POSITION;
            }
        } else if (list_as_words(fields[i], type == PACKED_BAG, next, room + COUNT_OF(room))) {
            words[i] = list_word(next);
            next += 1 + fields[i].list->length;
        } else {
            return NO_POSITION;
        }
    }
    return packing_pack(packing, words);
}

/* Most moves of the bytecode make a row of natural numbers, which needs no copy. */
Position store_pack_any(const Store *store, int kind_index, const Value *fields) {
    const KindStore *own = &store->kinds[kind_index];
    const Packing *packing = &own->packing;
    if (own->plain_fields > 0 && own->is_unsigned) {
        PackedRow row = {0, 0};
        for (int i = 0; i < own->plain_fields; i++) {
            row_add(&row, (Key)fields[i].integer, packing->fields[i].width_in_row);
            row.trouble |= (Key)fields[i].type;
        }
        if (row.trouble == 0) {
            return packing_key(packing, row.payload);
        }
    }
    return packing->has_row || packing->has_chain ? pack_values(packing, fields) : NO_POSITION;
}

static uint16_t weight_of_figures(const Kind *kind, const Value *fields) {
    uint64_t total = 0;
    for (size_t i = 0; i < kind->field_count; i++) {
        total += value_is_figure(fields[i]) ? figure_sort(fields[i])->weight(fields[i].figure) : 0;
    }
    return total < UINT16_MAX ? (uint16_t)total : UINT16_MAX;
}

Position store_position(Store *store, const Kind *kind, const Value *fields) {
    KindStore *own = &store->kinds[kind->index];
    Position packed = store_pack(store, kind->index, fields);
    if (packed != NO_POSITION) {
        return packed;
    }
    if (own->is_one_board && fields[0].type == VALUE_BOARD &&
        board_pack(board_of(fields[0].figure), &packed)) {
        return packing_key(&own->packing, packed);
    }
    int depth = key_write(store, fields, kind->field_count);
    if (depth > MAX_VALUE_DEPTH) {
        value_fail_too_deep(store->context);
    }
    context_spend(store->context, 4);
    VEC_RESERVE(store->pool, &own->depths, 1);
    VEC_RESERVE(store->pool, &own->weights, own->has_figure);
    bool is_new = false;
    uint32_t number = shelf_add(&own->keys, store->key.items, store->key.count, &is_new);
    if (is_new) {
        own->depths.items[number] = (uint16_t)depth;
        own->depths.count = own->keys.places.count;
    }
    if (is_new && own->has_figure) {
        own->weights.items[number] = weight_of_figures(kind, fields);
        own->weights.count = own->keys.places.count;
    }
    if (!store->is_lending) {
        shelf_hold(&own->keys, number);
    }
    return packing_key(&own->packing, number) | INTERNED_BIT;
}

static Value list_of_words(Arena *arena, const Word *words, bool is_text) {
    Value *items = ARENA_ARRAY(arena, Value, words[0]);
    for (Word i = 0; i < words[0]; i++) {
        items[i] = value_integer(words[1 + i]);
    }
    Value list = value_list_over(arena, items, words[0]);
    list_being_built(list)->is_text = is_text;
    return list;
}

void store_read_fields(Store *store, Position position, Arena *arena, Value *fields) {
    const KindStore *own = &store->kinds[position_kind_index(position)];
    if (position & INTERNED_BIT) {
        key_read_fields(store, shelf_key(&own->keys, position & PAYLOAD_MASK).bytes,
                        store_kind(store, position), arena, fields);
        return;
    }
    if (own->is_one_board) {
        fields[0] = board_unpack(arena, position & PAYLOAD_MASK);
        return;
    }
    Word words[MAX_FIELDS] = {0};
    Word room[PACKED_LIST_WORDS];
    packing_unpack(&own->packing, position, words, room);
    for (int i = 0; i < own->packing.field_count; i++) {
        int type = own->packing.fields[i].type;
        fields[i] = type == PACKED_NUMBER ? value_integer(words[i])
                    : type == PACKED_TRUTH
                        ? value_truth(words[i] != 0)
                        : list_of_words(arena, word_list(words[i]), type == PACKED_TEXT);
    }
}

static uint64_t weight_of_number(Word number, bool is_mask) {
    uint64_t size = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    return is_mask ? (uint64_t)bit_count(size) : size;
}

static uint64_t weight_of_row(const Packing *packing, Key payload) {
    uint64_t total = 0;
    for (int i = packing->field_count - 1; i >= 0; i--) {
        Key bits = chain_take(&payload, packing->fields[i].width_in_row);
        total += weight_of_number(sign_unfolded(bits, packing->fields[i].is_signed), false);
    }
    return total;
}

uint64_t store_weight(const Store *store, Position position) {
    bool has_masks = store_kind(store, position)->uses_masks;
    const KindStore *own = &store->kinds[position_kind_index(position)];
    uint64_t payload = position & PAYLOAD_MASK;
    uint64_t total = 0;
    if (own->is_one_board && !(position & INTERNED_BIT)) {
        return board_packed_weight(payload);
    }
    if (own->has_figure) {
        return own->weights.items[payload];
    }
    if (position & INTERNED_BIT) {
        return key_weight(store, shelf_key(&own->keys, payload), has_masks);
    }
    if (packing_is_row(&own->packing, position)) {
        return has_masks ? (uint64_t)bit_count(payload) : weight_of_row(&own->packing, payload);
    }
    Word words[MAX_FIELDS] = {0};
    Word room[PACKED_LIST_WORDS];
    packing_unpack(&own->packing, position, words, room);
    for (int i = 0; i < own->packing.field_count; i++) {
        const Word *list = own->packing.fields[i].type >= PACKED_LIST ? word_list(words[i]) : NULL;
        total += list == NULL ? weight_of_number(words[i], has_masks) : 0;
        for (Word j = 1; list != NULL && j <= list[0]; j++) {
            total += weight_of_number(list[j], has_masks);
        }
    }
    return total;
}

uint64_t store_leading_bits(const Store *store, Position position) {
    if (!(position & INTERNED_BIT)) {
        return position;
    }
    ShelvedKey key =
        shelf_key(&store->kinds[position_kind_index(position)].keys, position & PAYLOAD_MASK);
    uint64_t bits = 0;
    memcpy(&bits, key.bytes, key.length < sizeof bits ? key.length : sizeof bits);
    return bits;
}
