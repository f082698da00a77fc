#include "runtime/value/value.h"

#include <string.h>

#include "runtime/value/figure.h"

/* Field by field: copying a header that was just put together stalls the processor. */
static inline Value new_list(Arena *arena, const Value *items, int64_t length, int64_t first,
                             int depth) {
    List *list = ARENA_ARRAY(arena, List, 1);
    list->length = length;
    list->items = items;
    list->first = first;
    list->shared_id = 0;
    list->depth = (uint16_t)depth;
    list->is_permanent = list->is_text = false;
    return (Value){.list = list, .type = VALUE_LIST};
}

static Value list_value(Arena *arena, List list) {
    List *header = ARENA_ARRAY(arena, List, 1);
    *header = list;
    return (Value){.list = header, .type = VALUE_LIST};
}

Value value_list_over(Arena *arena, const Value *items, int64_t length) {
    uint16_t inner = 0;
    for (int64_t i = 0; i < length; i++) {
        HEED_LIMITS(pool_context(arena->pool), i);
        if (items[i].type == VALUE_LIST && items[i].list->depth > inner) {
            inner = items[i].list->depth;
        }
    }
    Context *context = pool_context(arena->pool);
    if (inner >= MAX_VALUE_DEPTH) {
        value_fail_too_deep(context);
    }
    context_spend(context, length / 4);
    return new_list(arena, items, length, 0, inner + 1);
}

Value value_list_like(Arena *arena, const List *source, const Value *items, int64_t length) {
    Value list = value_list_over(arena, items, length);
    list_being_built(list)->is_text = source->is_text;
    return list;
}

Value value_list(Arena *arena, const Value *items, int64_t length) {
    Value *copy = ARENA_ARRAY(arena, Value, length);
    int64_t types = 0;
    for (int64_t i = 0; i < length; i++) {
        HEED_LIMITS(pool_context(arena->pool), i);
        value_copy(&copy[i], &items[i]);
        types |= items[i].type;
    }
    return types == VALUE_INTEGER ? new_list(arena, copy, length, 0, 1)
                                  : value_list_over(arena, copy, length);
}

Value value_integer_list(Arena *arena, const int64_t *integers, int64_t length) {
    Value *items = ARENA_ARRAY(arena, Value, length);
    for (int64_t i = 0; i < length; i++) {
        HEED_LIMITS(pool_context(arena->pool), i);
        items[i] = value_integer(integers[i]);
    }
    return value_list_over(arena, items, length);
}

Value value_range(Arena *arena, int64_t first, int64_t last) {
    int64_t length = 0;
    if (first <= last && (__builtin_sub_overflow(last, first, &length) ||
                          __builtin_add_overflow(length, 1, &length))) {
        fail(pool_context(arena->pool), "use a shorter range",
             "overflow: the length of this range does not fit in 64 bits");
    }
    return new_list(arena, NULL, length, first, 1);
}

Value value_slice(Arena *arena, const List *list, int64_t first, int64_t count) {
    List slice = {.length = count, .depth = list->depth, .is_text = list->is_text};
    if (count > 0 && list->items != NULL) {
        slice.items = list->items + first;
    } else if (count > 0) {
        slice.first = list->first + first;
    }
    return list_value(arena, slice);
}

Sum *sum_new(Arena *arena, int64_t count) {
    Sum *sum = arena_alloc(arena, (uint64_t)count + 1, sizeof(Position));
    sum->count = count;
    context_spend(pool_context(arena->pool), count / 8);
    return sum;
}

Value value_game(Arena *arena, const Position *parts, int64_t count) {
    Sum *sum = sum_new(arena, count);
    if (count > 0) {
        memcpy(sum->parts, parts, (size_t)count * sizeof *parts);
    }
    return value_sum(sum);
}

Value game_replace_part(Arena *arena, Value game, int64_t part, Value replacement) {
    int64_t added = game_size(replacement);
    Sum *sum = sum_new(arena, game_size(game) - 1 + added);
    for (int64_t i = 0; i < sum->count; i++) {
        HEED_LIMITS(pool_context(arena->pool), i);
        sum->parts[i] = i < part           ? game_part(game, i)
                        : i < part + added ? game_part(replacement, i - part)
                                           : game_part(game, i - added + 1);
    }
    return value_sum(sum);
}

Value *list_unpack(Arena *arena, const List *list, int64_t extra) {
    Value *items = arena_alloc(arena, (uint64_t)list->length + (uint64_t)extra, sizeof *items);
    for (int64_t i = 0; i < list->length; i++) {
        HEED_LIMITS(pool_context(arena->pool), i);
        items[i] = list_item(list, i);
    }
    return items;
}

Value value_keep(Arena *arena, Value value) {
    if (value_is_figure(value)) {
        return figure_copy(arena, value);
    }
    if (value.type == VALUE_SUM) {
        return value_game(arena, value.sum->parts, value.sum->count);
    }
    if (value.type != VALUE_LIST || value.list->is_permanent) {
        return value;
    }
    List copy = *value.list;
    if (copy.items != NULL) {
        context_spend(pool_context(arena->pool), 1 + copy.length / 4);
        Value *items = ARENA_ARRAY(arena, Value, copy.length);
        for (int64_t i = 0; i < copy.length; i++) {
            HEED_LIMITS(pool_context(arena->pool), i);
            items[i] = value_keep(arena, copy.items[i]);
        }
        copy.items = items;
    }
    return list_value(arena, copy);
}

const char *value_type_name(Value value) {
    switch (value.type) {
    case VALUE_INTEGER:
        return "a number";
    case VALUE_TRUTH:
        return "a truth";
    case VALUE_LIST:
        return "a list";
    case VALUE_BOARD:
        return "a board";
    case VALUE_GRAPH:
        return "a graph";
    default:
        return "a game";
    }
}

_Noreturn void value_fail_too_deep(Context *context) {
    fail_limit(context, "use a flat list; if a move wraps its own position, make it stop",
               "lists or games are nested more than %d deep", MAX_VALUE_DEPTH);
}

int position_compare(const void *left, const void *right) {
    Position a = *(const Position *)left;
    Position b = *(const Position *)right;
    return (a > b) - (a < b);
}
