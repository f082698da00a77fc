#include "runtime/vm/native/words.h"

static bool covers(WordType wide, WordType narrow) {
    return word_type_equals(wide, narrow) ||
           (narrow.base == WORD_ANY && narrow.depth <= wide.depth);
}

bool word_type_join(WordType *type, WordType other) {
    if (covers(other, *type)) {
        *type = other;
    }
    return covers(*type, other);
}

static WordBase base_of(Value value) {
    return value.type == VALUE_INTEGER ? WORD_NUMBER
           : value.type == VALUE_TRUTH ? WORD_TRUTH
                                       : WORD_GAME;
}

static bool type_within(Value value, int depth, WordType *type, int64_t *size, int64_t most) {
    if (value_is_figure(value)) {
        return false;
    }
    if (value.type != VALUE_LIST) {
        *size += value_is_game(value) ? 1 + game_size(value) : 0;
        return *size <= most && word_type_join(type, (WordType){base_of(value), depth});
    }
    if (depth == DEEPEST_WORD_TYPE || !word_type_join(type, (WordType){WORD_ANY, depth + 1}) ||
        value.list->length >= most - *size) {
        return false;
    }
    *size += 1 + value.list->length;
    for (int64_t i = 0; i < value.list->length; i++) {
        if (!type_within(list_item(value.list, i), depth + 1, type, size, most)) {
            return false;
        }
    }
    return true;
}

bool word_type_of(Value value, WordType *type, int64_t *size, int64_t most) {
    return type_within(value, 0, type, size, most);
}

bool word_of_value(Value value, WordType type, WordRoom *room, Word *word) {
    if (type.depth > 0
            ? value.type != VALUE_LIST
            : value.type == VALUE_LIST || value_is_figure(value) || base_of(value) != type.base) {
        return false;
    }
    if (type.depth == 0 && type.base != WORD_GAME) {
        *word = value.integer;
        return true;
    }
    int64_t length = type.depth > 0 ? value.list->length : game_size(value);
    if (length >= room->end - room->next) {
        return false;
    }
    Word *list = room->next;
    room->next += 1 + length;
    list[0] = length;
    *word = list_word(list);
    for (int64_t i = 0; i < length; i++) {
        if (type.depth == 0) {
            list[1 + i] = (Word)game_part(value, i);
        } else if (!word_of_value(list_item(value.list, i), (WordType){type.base, type.depth - 1},
                                  room, &list[1 + i])) {
            return false;
        }
    }
    return true;
}

Value value_of_word(Arena *arena, Word word, WordType type) {
    if (type.depth == 0 && type.base != WORD_GAME) {
        return type.base == WORD_TRUTH ? value_truth(word != 0) : value_integer(word);
    }
    const Word *list = word_list(word);
    if (type.depth == 0) {
        return value_game(arena, (const Position *)list + 1, list[0]);
    }
    Value *items = ARENA_ARRAY(arena, Value, list[0]);
    for (int64_t i = 0; i < list[0]; i++) {
        items[i] = value_of_word(arena, list[1 + i], (WordType){type.base, type.depth - 1});
    }
    return value_list_over(arena, items, list[0]);
}
