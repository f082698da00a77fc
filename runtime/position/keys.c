/* A key is a string of items. Each starts with one byte: a small number as itself, or a tag. */
#include "runtime/position/keys.h"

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
    TAG_BOARD,  /* these two: the number of words, then each as a varint */
    TAG_GRAPH,
};

enum { LONGEST_INLINE_LIST = 48 };

static bool is_shared(const Store *store, const List *list) {
    return list->shared_id > store->forgotten_lists;
}

static uint32_t shared_number(const Store *store, const List *list) {
    return list->shared_id - store->forgotten_lists - 1;
}

/* Writing keys. Each function returns the depth of what it wrote. */

static void write_varint(Store *store, uint64_t number) {
    VEC_RESERVE(store->pool, &store->key, LONGEST_VARINT);
    uint8_t *end = varint_write(store->key.items + store->key.count, number);
    store->key.count = (size_t)(end - store->key.items);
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
    shared.has_negative = key_has_negative(store, list);
    ShelvedKey key = {store->key.items + start, store->key.count - start};
    shared.weight = key_weight(store, key, false);
    VEC_RESERVE(store->pool, &store->shared_lists, 1);
    bool is_new = false;
    uint32_t number = shelf_add(&store->shared_keys, key.bytes, key.length, &is_new);
    if (is_new) {
        store->shared_lists.items[number] = shared;
        store->shared_lists.count = store->shared_keys.places.count;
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
    if (!store->is_lending) {
        shelf_hold(&store->shared_keys, shared_number(store, list));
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
            store_hold(store, value_position(part));
            int inner = store->kinds[position_kind_index(part)].depths.items[part & PAYLOAD_MASK];
            depth = inner > depth ? inner : depth;
        }
    }
    sort_items(store->context, parts, count, sizeof(Position), compare_parts);
    store->key.count += count * sizeof(Position);
    context_spend(store->context, (int64_t)count);
    return depth + 1;
}

static void write_figure(Store *store, Value value) {
    const Figure *figure = value.figure;
    write_tagged(store, value.type == VALUE_BOARD ? TAG_BOARD : TAG_GRAPH,
                 (uint64_t)figure->length);
    for (int64_t i = 0; i < figure->length; i++) {
        write_varint(store, figure->words[i]);
    }
    context_spend(store->context, figure->length / 4);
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
    case VALUE_BOARD:
    case VALUE_GRAPH:
        write_figure(store, value);
        return 0;
    default:
        return write_game(store, value);
    }
}

int key_write(Store *store, const Value *values, size_t count) {
    int depth = 0;
    store->key.count = 0;
    for (size_t i = 0; i < count; i++) {
        int inner = write_value(store, values[i]);
        depth = inner > depth ? inner : depth;
    }
    return depth;
}

bool key_has_negative(Store *store, const List *list) {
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
                : item->type == VALUE_LIST && key_has_negative(store, item->list)) {
            return true;
        }
    }
    return false;
}

/* Reading keys. */

static int64_t read_signed(const uint8_t **cursor) {
    uint64_t folded = varint_read(cursor);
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
    bool is_permanent = shared->was_read && !store->is_glancing;
    const uint8_t *cursor = shelf_key(&store->shared_keys, number).bytes;
    Value value = read_value(store, is_permanent ? &store->permanent : arena, &cursor);
    list_being_built(value)->shared_id = store->forgotten_lists + (uint32_t)number + 1;
    list_being_built(value)->is_permanent = is_permanent;
    shared->list = is_permanent ? value.list : NULL;
    shared->was_read |= !store->is_glancing;
    return value;
}

static Value read_list(Store *store, Arena *arena, const uint8_t **cursor) {
    int64_t length = (int64_t)varint_read(cursor);
    Value *items = ARENA_ARRAY(arena, Value, length);
    for (int64_t i = 0; i < length; i++) {
        items[i] =
            **cursor < TAG_INTEGER ? value_integer(*(*cursor)++) : read_value(store, arena, cursor);
    }
    return value_list_over(arena, items, length);
}

static Value read_game(Arena *arena, const uint8_t **cursor) {
    Sum *sum = sum_new(arena, (int64_t)varint_read(cursor));
    size_t size = (size_t)sum->count * sizeof(Position);
    memcpy(sum->parts, *cursor, size);
    *cursor += size;
    return value_sum(sum);
}

static Value read_figure(Arena *arena, ValueType type, const uint8_t **cursor) {
    Figure *figure = figure_new(arena, (int64_t)varint_read(cursor));
    for (int64_t i = 0; i < figure->length; i++) {
        figure->words[i] = varint_read(cursor);
    }
    return (Value){.figure = figure, .type = type};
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
        return value_range(arena, first, first + ((int64_t)varint_read(cursor) - 1));
    }
    case TAG_SHARED:
        return read_shared(store, arena, varint_read(cursor));
    case TAG_GAME:
        return read_game(arena, cursor);
    case TAG_BOARD:
    case TAG_GRAPH:
        return read_figure(arena, tag == TAG_BOARD ? VALUE_BOARD : VALUE_GRAPH, cursor);
    default:
        return value_integer(tag);
    }
}

void key_read_fields(Store *store, const uint8_t *key, const Kind *kind, Arena *arena,
                     Value *fields) {
    for (size_t i = 0; i < kind->field_count; i++) {
        fields[i] = read_value(store, arena, &key);
        if (kind->fields[i].type == FIELD_TEXT) {
            list_being_built(fields[i])->is_text = true;
        }
    }
}

typedef struct {
    uint8_t tag;
    uint64_t number; /* the first that follows it; of a range, its length */
} Token;

/* Steps over a tag and what belongs to it. The items of a list simply follow, as further tokens. */
static Token next_token(const uint8_t **cursor) {
    Token token = {*(*cursor)++, 0};
    if (token.tag < TAG_INTEGER || token.tag == TAG_FALSE || token.tag == TAG_TRUE) {
        return token;
    }
    token.number = varint_read(cursor);
    token.number = token.tag == TAG_RANGE ? varint_read(cursor) : token.number;
    *cursor += token.tag == TAG_GAME ? token.number * sizeof(Position) : 0;
    bool is_figure = token.tag == TAG_BOARD || token.tag == TAG_GRAPH;
    for (uint64_t i = 0; is_figure && i < token.number; i++) {
        varint_read(cursor);
    }
    return token;
}

uint64_t key_weight(const Store *store, ShelvedKey key, bool has_masks) {
    uint64_t total = 0;
    for (const uint8_t *cursor = key.bytes; cursor < key.bytes + key.length;) {
        Token token = next_token(&cursor);
        if (token.tag <= TAG_INTEGER) {
            uint64_t size = token.tag < TAG_INTEGER ? token.tag : token.number / 2;
            total += has_masks ? (uint64_t)bit_count(size) : size;
        } else if (token.tag == TAG_SHARED) {
            total += store->shared_lists.items[token.number].weight;
        } else {
            total += token.tag == TAG_TRUE ? 1 : token.number;
        }
    }
    return total;
}

void key_mark_list(Store *store, size_t number) {
    if (!shelf_has_flag(&store->shared_keys, number, SHELF_MARKED)) {
        shelf_mark(&store->shared_keys, number);
        key_mark_lists_in(store, shelf_key(&store->shared_keys, number));
    }
}

void key_mark_lists_in(Store *store, ShelvedKey key) {
    for (const uint8_t *cursor = key.bytes; cursor < key.bytes + key.length;) {
        Token token = next_token(&cursor);
        if (token.tag == TAG_SHARED) {
            key_mark_list(store, (size_t)token.number);
        }
    }
}
