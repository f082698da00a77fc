/* Built-ins on lists. */
#include <string.h>

#include "runtime/vm/builtins/groups.h"
#include "runtime/vm/order.h"

static Value reduce(Machine *machine, Opcode opcode, const List *list) {
    Value result = list_item(list, 0);
    for (int64_t i = 1; i < list->length; i++) {
        context_spend(machine->context, 1);
        Value item = list_item(list, i);
        if (opcode != OP_ADD && (result.type | item.type) == VALUE_INTEGER) {
            result = (item.integer < result.integer) == (opcode == OP_MIN) ? item : result;
        } else {
            result = operator_apply(machine, opcode, result, item);
        }
    }
    return result;
}

static Value extreme(Machine *machine, Opcode opcode, const Value *arguments, int count) {
    if (count > 1) {
        return reduce(machine, opcode, &(List){.length = count, .items = arguments});
    }
    const List *list = expect_list(machine, arguments[0], "the only argument of min or max");
    if (list->length == 0) {
        fail(machine->context, "test len(xs) first, or add an item, as in max([0] + xs)",
             "an empty list has no %s item", opcode == OP_MIN ? "least" : "greatest");
    }
    if (list->items == NULL) {
        return list_item(list, opcode == OP_MIN ? 0 : list->length - 1);
    }
    return reduce(machine, opcode, list);
}

BUILTIN(min) {
    return extreme(machine, OP_MIN, arguments, count);
}

BUILTIN(max) {
    return extreme(machine, OP_MAX, arguments, count);
}

BUILTIN(len) {
    if (value_is_figure(arguments[0])) {
        return value_integer(figure_sort(arguments[0])->size(arguments[0].figure));
    }
    return value_integer(expect_list(machine, arguments[0], "the argument of len")->length);
}

/* Games and lists are gathered in one pass: adding them one by one would take quadratic time. */

static Value sum_games(Machine *machine, const List *list) {
    int64_t total = 0;
    context_spend(machine->context, list->length / 4);
    for (int64_t i = 0; i < list->length; i++) {
        total += game_size(expect_game(machine, list->items[i], "each item of this sum"));
    }
    Sum *sum = sum_new(&machine->scratch, total);
    Position *out = sum->parts;
    for (int64_t i = 0; i < list->length; i++) {
        for (int64_t j = 0; j < game_size(list->items[i]); j++) {
            *out++ = game_part(list->items[i], j);
        }
    }
    return value_sum(sum);
}

static Value sum_lists(Machine *machine, const List *list) {
    size_t start = machine->items.count;
    for (int64_t i = 0; i < list->length; i++) {
        const List *inner = expect_list(machine, list->items[i], "each item of this sum");
        context_spend(machine->context, 1);
        VEC_RESERVE(machine->pool, &machine->items, inner->length);
        for (int64_t j = 0; j < inner->length; j++) {
            HEED_LIMITS(machine->context, j);
            collect(machine, list_item(inner, j));
        }
    }
    return collected(machine, start);
}

BUILTIN(sum) {
    const List *list = expect_list(machine, arguments[0], "the argument of sum");
    for (int64_t i = 0; list->items != NULL && i < list->length; i++) {
        Value item = list->items[i];
        if (item.type == VALUE_TRUTH) {
            fail(machine->context, "count(...) counts the true items", "cannot add up truths");
        }
        if (value_is_figure(item)) {
            fail(machine->context,
                 item.type == VALUE_BOARD
                     ? "make each a position first; or board(...) joins a list of boards"
                     : "make each a position first",
                 "cannot add up %s", item.type == VALUE_BOARD ? "boards" : "graphs");
        }
        if (item.type != VALUE_INTEGER) {
            return item.type == VALUE_LIST ? sum_lists(machine, list) : sum_games(machine, list);
        }
    }
    return list->length == 0 ? value_integer(0) : reduce(machine, OP_ADD, list);
}

BUILTIN(xor) {
    const List *list = expect_list(machine, arguments[0], "the argument of xor");
    int64_t total = 0;
    for (int64_t i = 0; i < list->length; i++) {
        context_spend(machine->context, 1);
        total ^= expect_integer(machine, list_item(list, i), "each item of xor");
    }
    return value_integer(total);
}

BUILTIN(mex) {
    const List *list = expect_list(machine, arguments[0], "the argument of mex");
    if (list->items == NULL) {
        bool has_zero = order_contains(machine, arguments[0], value_integer(0));
        Value last = has_zero ? list_item(list, list->length - 1) : value_integer(-1);
        return operator_apply(machine, OP_ADD, last, value_integer(1));
    }
    size_t mark = arena_mark(&machine->scratch);
    size_t words = (size_t)list->length / 64 + 1;
    uint64_t *seen = ARENA_ARRAY(&machine->scratch, uint64_t, words);
    memset(seen, 0, words * sizeof *seen);
    for (int64_t i = 0; i < list->length; i++) {
        context_spend(machine->context, 1);
        int64_t item = expect_integer(machine, list_item(list, i), "each item of mex");
        if (item >= 0 && item < list->length) {
            seen[item / 64] |= UINT64_C(1) << item % 64;
        }
    }
    int64_t least = 0;
    while (seen[least / 64] >> least % 64 & 1) {
        least++;
    }
    arena_release(&machine->scratch, mark);
    return value_integer(least);
}

static bool has_truth(Machine *machine, Value argument, bool wanted) {
    const List *list = expect_list(machine, argument, "the argument of any or all");
    for (int64_t i = 0; i < list->length; i++) {
        context_spend(machine->context, 1);
        if (expect_truth(machine, list_item(list, i), "each item of any or all") == wanted) {
            return true;
        }
    }
    return false;
}

BUILTIN(any) {
    return value_truth(has_truth(machine, arguments[0], true));
}

BUILTIN(all) {
    return value_truth(!has_truth(machine, arguments[0], false));
}

BUILTIN(count) {
    const List *list = expect_list(machine, arguments[0], "the argument of count");
    int64_t total = 0;
    for (int64_t i = 0; i < list->length; i++) {
        context_spend(machine->context, 1);
        total += expect_truth(machine, list_item(list, i), "each item of count");
    }
    return value_integer(total);
}

BUILTIN(sorted) {
    expect_list(machine, arguments[0], "the argument of sorted");
    return order_sorted(machine, arguments[0]);
}

BUILTIN(reversed) {
    const List *list = expect_list(machine, arguments[0], "the argument of reversed");
    Value *items = ARENA_ARRAY(&machine->scratch, Value, list->length);
    for (int64_t i = 0; i < list->length; i++) {
        HEED_LIMITS(machine->context, i);
        items[i] = list_item(list, list->length - 1 - i);
    }
    return value_list_like(&machine->scratch, list, items, list->length);
}

BUILTIN(indices) {
    const List *list = expect_list(machine, arguments[0], "the argument of indices");
    return value_range(&machine->scratch, 0, list->length - 1);
}

BUILTIN(remove_at) {
    operator_index(machine, arguments[0], arguments[1]);
    const List *list = arguments[0].list;
    Value *items = ARENA_ARRAY(&machine->scratch, Value, list->length - 1);
    for (int64_t i = 0; i < list->length - 1; i++) {
        HEED_LIMITS(machine->context, i);
        items[i] = list_item(list, i + (i >= arguments[1].integer));
    }
    return value_list_like(&machine->scratch, list, items, list->length - 1);
}
