/* Passes over much data: they heed Ctrl-C, and leave the data whole. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail /* the runtime has a function of this name */

#include "runtime/base/intern.h"
#include "runtime/base/sort.h"

enum { COUNT = 5 * HEED_INTERVAL };

/* Twelve bytes, so that an item is a word and a remainder. */
typedef struct {
    uint32_t key, serial, copy;
} Item;

typedef struct {
    Budget budget;
    Context context;
    Pool *pool;
    Item *items;
    Interner interner;
    uint32_t added;
} Bench;

static void begin(Bench *bench) {
    *bench = (Bench){0};
    context_init(&bench->context, &bench->budget);
    bench->pool = pool_new_root(&bench->context);
    bench->items = POOL_ARRAY(bench->pool, Item, COUNT);
    bench->interner = interner_new(bench->pool);
}

static int compare_keys(const void *left, const void *right) {
    uint32_t a = ((const Item *)left)->key;
    uint32_t b = ((const Item *)right)->key;
    return (a > b) - (a < b);
}

static void sort_bench(void *data) {
    Bench *bench = data;
    sort_items(&bench->context, bench->items, COUNT, sizeof(Item), compare_keys);
}

static void expect_every_item(const Bench *bench) {
    bool *is_seen = POOL_ARRAY(bench->pool, bool, COUNT);
    for (const Item *item = bench->items; item < bench->items + COUNT; item++) {
        assert_true(item->copy == item->key && !is_seen[item->serial]);
        is_seen[item->serial] = true;
    }
}

static void a_sort_stops_or_sorts(void **state) {
    (void)state;
    static const uint32_t steps[] = {0, 1, UINT32_MAX, 1U << 30, 2654435761U};
    for (size_t k = 0; k < COUNT_OF(steps); k++) {
        Bench bench;
        begin(&bench);
        for (uint32_t i = 0; i < COUNT; i++) {
            bench.items[i] = (Item){i * steps[k], i, i * steps[k]};
        }
        bench.budget.interrupted = 1;
        assert_false(context_try(&bench.context, sort_bench, &bench));
        bench.budget.interrupted = 0;
        assert_true(context_try(&bench.context, sort_bench, &bench));
        expect_every_item(&bench);
        for (size_t i = 1; i < COUNT; i++) {
            assert_true(bench.items[i - 1].key <= bench.items[i].key);
        }
        pool_free(bench.pool);
    }
}

static void add_numbers(void *data) {
    Bench *bench = data;
    for (bench->added = 0; bench->added < COUNT; bench->added++) {
        const uint8_t *key = (const uint8_t *)&bench->added;
        assert_int_equal(interner_add(&bench->interner, key, sizeof bench->added), bench->added);
    }
}

static void a_table_that_is_growing_stops_and_stays_whole(void **state) {
    (void)state;
    Bench bench;
    begin(&bench);
    bench.budget.interrupted = 1;
    assert_false(context_try(&bench.context, add_numbers, &bench));
    size_t used = bench.budget.memory_used;
    assert_false(context_try(&bench.context, add_numbers, &bench));
    assert_int_equal(bench.budget.memory_used, used);
    bench.budget.interrupted = 0;
    assert_true(context_try(&bench.context, add_numbers, &bench));
    pool_free(bench.pool);
}

static void spend_a_little(void *context) {
    context_spend(context, 10);
}

static void make_short_attempts(void *context) {
    for (int i = 0; i < COUNT; i++) {
        context_attempt(context, 100, spend_a_little, context);
    }
}

static void short_attempts_do_not_put_off_the_poll(void **state) {
    (void)state;
    Bench bench;
    begin(&bench);
    bench.budget.interrupted = 1;
    assert_false(context_try(&bench.context, make_short_attempts, &bench.context));
    assert_int_equal(bench.context.error.kind, ERROR_INTERRUPTED);
    pool_free(bench.pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sort_stops_or_sorts),
        cmocka_unit_test(a_table_that_is_growing_stops_and_stays_whole),
        cmocka_unit_test(short_attempts_do_not_put_off_the_poll),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
