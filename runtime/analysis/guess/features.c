#include "runtime/analysis/guess/features.h"

#include "runtime/base/integers.h"

typedef enum { REDUCE_XOR, REDUCE_SUM, REDUCE_MAX, REDUCE_COUNT, REDUCTION_COUNT } Reduction;

/* Every item, or every other one, counting from either end. */
static const struct {
    int parity; /* -1 for all */
    bool from_end;
} selections[] = {{-1, false}, {1, false}, {0, false}, {1, true}, {0, true}};

static bool is_offered(Reduction reduction, size_t selection) {
    return selection == 0 || reduction <= REDUCE_SUM;
}

static const char *name_of(Pool *pool, const char *list, Reduction reduction, size_t selection) {
    const char *word = reduction == REDUCE_XOR ? "xor" : "sum";
    const char *i = list[0] == 'i' ? "j" : "i";
    if (selection == 0) {
        return reduction == REDUCE_MAX ? pool_printf(pool, "max([0] + %s)", list)
               : reduction == REDUCE_COUNT
                   ? pool_printf(pool, "count(%s != 0 for %s in %s)", i, i, list)
                   : pool_printf(pool, "%s(%s)", word, list);
    }
    const char *place =
        selections[selection].from_end ? pool_printf(pool, "(len(%s) - %s)", list, i) : i;
    return pool_printf(pool, "%s(%s[%s] for %s in indices(%s) if %s %% 2 == %d)", word, list, i, i,
                       list, place, selections[selection].parity);
}

void features_name(Pool *pool, const char *name, Value sample, Quantities *quantities) {
    if (sample.type != VALUE_LIST) {
        const char *text =
            sample.type == VALUE_TRUTH ? pool_printf(pool, "(if %s then 1 else 0)", name) : name;
        VEC_PUSH(pool, quantities, (Quantity){text, 1});
        return;
    }
    VEC_PUSH(pool, quantities, (Quantity){pool_printf(pool, "len(%s)", name), 2});
    for (size_t selection = 0; selection < COUNT_OF(selections); selection++) {
        for (Reduction reduction = 0; reduction < REDUCTION_COUNT; reduction++) {
            if (is_offered(reduction, selection)) {
                VEC_PUSH(
                    pool, quantities,
                    (Quantity){name_of(pool, name, reduction, selection), selection == 0 ? 2 : 3});
            }
        }
    }
}

static int64_t reduce(const List *list, Reduction reduction, size_t selection) {
    int64_t result = 0;
    for (int64_t i = 0; i < list->length; i++) {
        int64_t item = list_item(list, i).integer;
        int64_t place = selections[selection].from_end ? list->length - i : i;
        if (selection == 0 || place % 2 == selections[selection].parity) {
            result = reduction == REDUCE_XOR   ? result ^ item
                     : reduction == REDUCE_SUM ? result + item
                     : reduction == REDUCE_MAX ? larger(result, item)
                                               : result + (item != 0);
        }
    }
    return result;
}

static bool is_small_numbers(const List *list) {
    enum { LONGEST_LIST = 10000 };
    for (int64_t i = 0; i < smaller(list->length, LONGEST_LIST); i++) {
        Value item = list_item(list, i);
        if (item.type != VALUE_INTEGER || magnitude(item.integer) > INT64_MAX / LONGEST_LIST) {
            return false;
        }
    }
    return list->length <= LONGEST_LIST;
}

bool features_measure(Pool *pool, Value value, Value sample, Integers *numbers) {
    if (value.type != sample.type || value_is_game(value) ||
        (value.type == VALUE_LIST && !is_small_numbers(value.list))) {
        return false;
    }
    VEC_PUSH(pool, numbers, value.type == VALUE_LIST ? value.list->length : value.integer);
    for (size_t selection = 0; value.type == VALUE_LIST && selection < COUNT_OF(selections);
         selection++) {
        for (Reduction reduction = 0; reduction < REDUCTION_COUNT; reduction++) {
            if (is_offered(reduction, selection)) {
                VEC_PUSH(pool, numbers, reduce(value.list, reduction, selection));
            }
        }
    }
    return true;
}
