/* Built-ins that list every way to choose. Each steps an array of indices like an odometer, and
 * counts its results first, so that a hopeless request fails at once. */
#include <math.h>
#include <string.h>

#include "runtime/vm/builtins/groups.h"

enum { MOST_CHOICES = 100000000 };

static void check_count(Machine *machine, const char *name, double count) {
    if (count > MOST_CHOICES) {
        fail_limit(machine->context, "choose from fewer items",
                   "%s would list more than %d choices", name, MOST_CHOICES);
    }
}

static int64_t *new_indices(Machine *machine, int64_t count) {
    int64_t *indices = ARENA_ARRAY(&machine->scratch, int64_t, (uint64_t)count + 1);
    context_spend(machine->context, count / 16);
    return memset(indices, 0, (size_t)count * sizeof *indices);
}

static void collect_choice(Machine *machine, const List *list, const int64_t *at, int64_t size) {
    context_spend(machine->context, 1);
    Value *items = ARENA_ARRAY(&machine->scratch, Value, size);
    for (int64_t i = 0; i < size; i++) {
        items[i] = list_item(list, at[i]);
    }
    collect(machine, value_list_over(&machine->scratch, items, size));
}

static double binomial(int64_t n, int64_t k) {
    double result = 1;
    for (int64_t i = 1; i <= k && i <= n - k && result <= MOST_CHOICES; i++) {
        result = result * (double)(n - i + 1) / (double)i;
    }
    return result;
}

static void collect_subsets(Machine *machine, const List *list, int64_t size) {
    if (size > list->length) {
        return;
    }
    check_count(machine, "subsets", binomial(list->length, size));
    int64_t *at = new_indices(machine, size);
    for (int64_t changed = 0; changed >= 0;) {
        for (int64_t i = changed + 1; i < size; i++) {
            at[i] = at[i - 1] + 1;
        }
        collect_choice(machine, list, at, size);
        changed = size - 1;
        while (changed >= 0 && ++at[changed] > list->length - size + changed) {
            changed--;
        }
    }
}

/* Smaller subsets first, and those of one size in dictionary order. */
BUILTIN(subsets) {
    const List *list = expect_list(machine, arguments[0], "the first argument of subsets");
    size_t start = machine->items.count;
    if (count == 2) {
        collect_subsets(machine, list, expect_natural(machine, arguments[1], "a size"));
        return collected(machine, start);
    }
    check_count(machine, "subsets", pow(2, (double)list->length));
    for (int64_t size = 0; size <= list->length; size++) {
        collect_subsets(machine, list, size);
    }
    return collected(machine, start);
}

BUILTIN(tuples) {
    const List *list = expect_list(machine, arguments[0], "the first argument of tuples");
    int64_t size = expect_natural(machine, arguments[1], "a size");
    check_count(machine, "tuples", pow((double)list->length, (double)size));
    size_t start = machine->items.count;
    int64_t *at = new_indices(machine, size);
    for (int64_t changed = list->length > 0 || size == 0 ? 0 : -1; changed >= 0;) {
        collect_choice(machine, list, at, size);
        for (changed = size - 1; changed >= 0 && ++at[changed] == list->length; changed--) {
            at[changed] = 0;
        }
    }
    return collected(machine, start);
}

/* Steps to the next ascending partition of the same size, in dictionary order. */
static bool next_partition(int64_t *parts, int64_t size) {
    int64_t rest = parts[size - 1];
    for (int64_t i = size - 2; i >= 0; i--) {
        rest += parts[i];
        int64_t raised = parts[i] + 1;
        if (raised <= rest / (size - i)) {
            for (int64_t j = i; j < size - 1; j++) {
                parts[j] = raised;
            }
            parts[size - 1] = rest - raised * (size - 1 - i);
            return true;
        }
    }
    return false;
}

static void collect_partitions(Machine *machine, int64_t n, int64_t size, size_t start) {
    if (size == 0 && n == 0) {
        collect(machine, value_range(&machine->scratch, 1, 0));
    }
    if (size == 0 || size > n) {
        return;
    }
    int64_t *parts = new_indices(machine, size);
    for (int64_t i = 0; i < size; i++) {
        parts[i] = i < size - 1 ? 1 : n - i;
    }
    do {
        context_spend(machine->context, 1);
        check_count(machine, "partitions", (double)(machine->items.count - start + 1));
        collect(machine, value_integer_list(&machine->scratch, parts, size));
    } while (next_partition(parts, size));
}

/* The partitions of 95 are the first to number more than MOST_CHOICES. */
enum { LARGEST_PARTITIONED = 94 };

/* Those with fewer parts first. */
BUILTIN(partitions) {
    int64_t n = expect_integer(machine, arguments[0], "the first argument of partitions");
    size_t start = machine->items.count;
    if (count == 2) {
        collect_partitions(machine, n, expect_natural(machine, arguments[1], "a size"), start);
        return collected(machine, start);
    }
    check_count(machine, "partitions", n > LARGEST_PARTITIONED ? INFINITY : 0);
    for (int64_t size = 0; size <= n; size++) {
        collect_partitions(machine, n, size, start);
    }
    return collected(machine, start);
}
