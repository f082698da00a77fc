#include "runtime/position/portable.h"

typedef Value (*Conversion)(Store *store, Arena *arena, Value value);

/* The new list shares nothing with the old, whose header may hold a number from its store. */
static Value convert_list(Store *store, Arena *arena, const List *list, Conversion convert) {
    if (list->items == NULL) {
        return value_range(arena, list->length > 0 ? list->first : 1,
                           list->length > 0 ? list->first + (list->length - 1) : 0);
    }
    Value *items = ARENA_ARRAY(arena, Value, list->length);
    List *copy = ARENA_ARRAY(arena, List, 1);
    *copy = (List){list->length, items, .depth = list->depth, .is_text = list->is_text};
    for (int64_t i = 0; i < list->length; i++) {
        HEED_LIMITS(store->context, i);
        items[i] = convert(store, arena, list->items[i]);
    }
    return (Value){.list = copy, .type = VALUE_LIST};
}

static Value plain_list(Arena *arena, const Value *items, int64_t length, ValueType type) {
    List *list = ARENA_ARRAY(arena, List, 1);
    *list = (List){length, items, .depth = 1};
    return (Value){.list = list, .type = type};
}

static Value write_value(Store *store, Arena *arena, Value value) {
    if (value_is_figure(value)) {
        return figure_copy(arena, value);
    }
    if (!value_is_game(value)) {
        return value.type == VALUE_LIST ? convert_list(store, arena, value.list, write_value)
                                        : value;
    }
    Value *parts = ARENA_ARRAY(arena, Value, game_size(value));
    for (int64_t i = 0; i < game_size(value); i++) {
        const Kind *kind = store_kind(store, game_part(value, i));
        Value *items = ARENA_ARRAY(arena, Value, 1 + kind->field_count);
        items[0] = value_integer(kind->index);
        store_fields(store, game_part(value, i), arena, items + 1);
        for (size_t j = 1; j <= kind->field_count; j++) {
            items[j] = write_value(store, arena, items[j]);
        }
        parts[i] = plain_list(arena, items, 1 + (int64_t)kind->field_count, VALUE_LIST);
    }
    return plain_list(arena, parts, game_size(value), VALUE_SUM);
}

static Value read_value(Store *store, Arena *arena, Value value) {
    if (value_is_figure(value)) {
        return figure_copy(arena, value);
    }
    if (value.type != VALUE_SUM) {
        return value.type == VALUE_LIST ? convert_list(store, arena, value.list, read_value)
                                        : value;
    }
    Sum *sum = sum_new(arena, value.list->length);
    for (int64_t i = 0; i < sum->count; i++) {
        const Value *items = value.list->items[i].list->items;
        const Kind *kind = &store->table->kinds[items[0].integer];
        Value fields[MAX_FIELDS];
        for (size_t j = 0; j < kind->field_count; j++) {
            fields[j] = read_value(store, arena, items[1 + j]);
        }
        sum->parts[i] = store_position(store, kind, fields);
    }
    return value_sum(sum);
}

Portable portable_write(Store *store, Arena *arena, Value value) {
    return (Portable){write_value(store, arena, value)};
}

Value portable_read(Store *store, Arena *arena, Portable portable) {
    return read_value(store, arena, portable.value);
}
