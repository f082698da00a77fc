#include "runtime/solve/moves/numbers.h"

#include "runtime/base/integers.h"

static void add_size(Numbers *numbers, uint64_t size) {
    numbers->length++;
    if (__builtin_add_overflow(numbers->size, size + 1, &numbers->size)) {
        numbers->size = UINT64_MAX;
    }
}

static void add_number(Numbers *numbers, int64_t number) {
    if (numbers->count < MOST_NUMBERS) {
        numbers->items[numbers->count++] = number;
    }
    add_size(numbers, magnitude(number));
}

static void gather(Machine *machine, Numbers *numbers, Value value) {
    context_spend(machine->context, 1);
    if (value.type == VALUE_INTEGER) {
        add_number(numbers, value.integer);
    } else if (value_is_figure(value)) { /* its words tell how far a board has drifted */
        add_size(numbers,
                 figure_sort(value)->weight(value.figure) + (uint64_t)value.figure->length);
        numbers->length += value.figure->length;
    } else if (!value_is_game(value)) {
        add_size(numbers, 0);
    }
    for (int64_t i = 0; value.type == VALUE_LIST && i < value.list->length; i++) {
        gather(machine, numbers, list_item(value.list, i));
    }
    for (int64_t i = 0; i < game_size(value); i++) {
        Value fields[MAX_FIELDS];
        Position part = game_part(value, i);
        add_size(numbers, 0);
        store_fields(machine->store, part, &machine->scratch, fields);
        for (size_t j = 0; j < store_kind(machine->store, part)->field_count; j++) {
            gather(machine, numbers, fields[j]);
        }
    }
}

Numbers numbers_in(Machine *machine, Value value) {
    size_t mark = arena_mark(&machine->scratch);
    Numbers numbers = {0};
    if (!value_acts_as_game(value) || game_size(value) > 0) {
        gather(machine, &numbers, value);
    }
    arena_release(&machine->scratch, mark);
    return numbers;
}
