#include "runtime/vm/order.h"

#include "runtime/value/board/board.h"

enum { INSERTION_SORT_LIMIT = 12 };

static int compare_integers(int64_t left, int64_t right) {
    return (left > right) - (left < right);
}

static int compare_lists(Machine *machine, const List *left, const List *right) {
    int64_t shared = left->length < right->length ? left->length : right->length;
    if (left == right) {
        return 0;
    }
    if (left->items == NULL && right->items == NULL && shared > 1) {
        shared = 1; /* two ranges that start alike go on alike */
    }
    for (int64_t i = 0; i < shared; i++) {
        context_spend(machine->context, 1);
        int order = order_compare(machine, list_item(left, i), list_item(right, i));
        if (order != 0) {
            return order;
        }
    }
    return compare_integers(left->length, right->length);
}

static Value fields_as_list(Machine *machine, Position position) {
    int64_t count = (int64_t)store_kind(machine->store, position)->field_count;
    Value *fields = ARENA_ARRAY(&machine->scratch, Value, count);
    store_fields(machine->store, position, &machine->scratch, fields);
    return value_slice(&machine->scratch, &(List){.length = count, .items = fields}, 0, count);
}

static Value parts_in_order(Machine *machine, Value game) {
    Value *parts = ARENA_ARRAY(&machine->scratch, Value, game_size(game));
    for (int64_t i = 0; i < game_size(game); i++) {
        parts[i] = value_position(game_part(game, i));
    }
    return order_sorted(machine, value_list_over(&machine->scratch, parts, game_size(game)));
}

static int compare_games(Machine *machine, Value left, Value right) {
    if (left.type != VALUE_POSITION || right.type != VALUE_POSITION) {
        const List *parts = parts_in_order(machine, left).list;
        return compare_lists(machine, parts, parts_in_order(machine, right).list);
    }
    Position a = left.position;
    Position b = right.position;
    bool is_in_order = store_is_in_order(machine->store, a) && store_is_in_order(machine->store, b);
    if (a == b || position_kind_index(a) != position_kind_index(b) || is_in_order) {
        return (a > b) - (a < b);
    }
    const List *fields = fields_as_list(machine, a).list;
    return compare_lists(machine, fields, fields_as_list(machine, b).list);
}

int order_compare(Machine *machine, Value left, Value right) {
    if (left.type == right.type && left.type <= VALUE_TRUTH) {
        return compare_integers(left.integer, right.integer);
    }
    if (left.type == VALUE_LIST && right.type == VALUE_LIST) {
        return compare_lists(machine, left.list, right.list);
    }
    if (left.type == right.type && value_is_figure(left)) {
        context_spend(machine->context, left.figure->length / 16);
        return figure_compare(left.figure, right.figure);
    }
    if (!value_acts_as_game(left) || !value_acts_as_game(right)) {
        bool has_truth = left.type == VALUE_TRUTH || right.type == VALUE_TRUTH;
        bool has_game = value_is_game(left) || value_is_game(right);
        fail(machine->context,
             has_truth  ? "a truth is not a number; add parentheses around the comparison meant"
             : has_game ? "a game is not its value; write sg(...) for that"
                        : "compare values of the same type",
             "cannot compare %s with %s", value_type_name(left), value_type_name(right));
    }
    size_t mark = arena_mark(&machine->scratch);
    int order = compare_games(machine, left, right);
    arena_release(&machine->scratch, mark);
    return order;
}

bool order_equal(Machine *machine, Value left, Value right) {
    if (left.type == right.type && left.type <= VALUE_POSITION) {
        return left.integer == right.integer;
    }
    return order_compare(machine, left, right) == 0;
}

bool order_contains(Machine *machine, Value list, Value item) {
    if (list.type == VALUE_BOARD && item.type == VALUE_BOARD) {
        context_spend(machine->context, item.figure->length / 16);
        return board_covers(board_of(list.figure), board_of(item.figure));
    }
    if (list.type != VALUE_LIST) {
        fail(machine->context, "put a list after `in`", "`in` needs a list, not %s",
             value_type_name(list));
    }
    const List *items = list.list;
    if (items->items == NULL && item.type == VALUE_INTEGER) {
        return item.integer >= items->first &&
               (uint64_t)item.integer - (uint64_t)items->first < (uint64_t)items->length;
    }
    for (int64_t i = 0; i < items->length; i++) {
        context_spend(machine->context, i % 4 == 0);
        if (order_equal(machine, item, list_item(items, i))) {
            return true;
        }
    }
    return false;
}

static bool is_before(Machine *machine, const Value *left, const Value *right) {
    if ((left->type | right->type) == VALUE_INTEGER) {
        return left->integer < right->integer;
    }
    return order_compare(machine, *left, *right) < 0;
}

static void insertion_sort(Machine *machine, Value *items, int64_t count) {
    for (int64_t i = 1; i < count; i++) {
        Value item = items[i];
        int64_t at = i;
        for (; at > 0 && is_before(machine, &item, &items[at - 1]); at--) {
            items[at] = items[at - 1];
        }
        items[at] = item;
    }
}

/* qsort will not do: a comparison can fail, and must be free to unwind. */
static void merge_sort(Machine *machine, Value *items, int64_t count, Value *spare) {
    context_spend(machine->context, count / 2);
    if (count <= INSERTION_SORT_LIMIT) {
        insertion_sort(machine, items, count);
        return;
    }
    int64_t half = count / 2;
    merge_sort(machine, items, half, spare);
    merge_sort(machine, items + half, count - half, spare);
    for (int64_t i = 0; i < half; i++) {
        HEED_LIMITS(machine->context, i);
        spare[i] = items[i];
    }
    for (int64_t left = 0, right = half, out = 0; left < half; out++) {
        HEED_LIMITS(machine->context, out);
        bool takes_right = right < count && is_before(machine, &items[right], &spare[left]);
        items[out] = takes_right ? items[right++] : spare[left++];
    }
}

static bool is_sorted(Machine *machine, const List *list) {
    if (list->items == NULL) {
        return true;
    }
    context_spend(machine->context, list->length / 16);
    for (int64_t i = 1; i < list->length; i++) {
        if (is_before(machine, &list->items[i], &list->items[i - 1])) {
            return false;
        }
    }
    return true;
}

Value order_sorted(Machine *machine, Value list) {
    if (is_sorted(machine, list.list)) {
        return list;
    }
    int64_t length = list.list->length;
    Value *items = list_unpack(&machine->scratch, list.list, 0);
    size_t mark = arena_mark(&machine->scratch);
    merge_sort(machine, items, length, ARENA_ARRAY(&machine->scratch, Value, length / 2));
    arena_release(&machine->scratch, mark);
    return value_list_like(&machine->scratch, list.list, items, length);
}

Value order_set(Machine *machine, Value list) {
    const List *sorted = order_sorted(machine, list).list;
    Value *items = list_unpack(&machine->scratch, sorted, 0);
    int64_t kept = 0;
    for (int64_t i = 0; i < sorted->length; i++) {
        if (kept == 0 || is_before(machine, &items[kept - 1], &items[i])) {
            items[kept++] = items[i];
        }
    }
    return value_list_over(&machine->scratch, items, kept);
}
