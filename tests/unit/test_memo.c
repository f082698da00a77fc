/* The memo against a plain array, as it grows, widens, and turns from a hash table into a box. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail /* the runtime has a function of this name */

#include "runtime/solve/search/memo.h"

enum { COUNT = 1 << 17 };

typedef struct {
    Budget budget;
    Context context;
    Pool *pool;
    Memo *memo;
    uint32_t *expected;
    Position (*key)(uint64_t number);
    int cell_bits; /* that the last cells have */
    uint64_t done;
} Bench;

static Position scattered(uint64_t number) {
    return position_packed(0, number * UINT64_C(0x2545F4914F6CDD1D) & PAYLOAD_MASK);
}

static Position in_three_fields(uint64_t number) {
    return position_packed(1, number % 32 | number / 32 % 64 << 18 | number / 2048 << 36);
}

static Position of_every_sort(uint64_t number) {
    return number % 4 == 0   ? scattered(number)
           : number % 4 == 1 ? position_packed(1, number | UINT64_C(1) << (PAYLOAD_BITS - 1))
           : number % 4 == 2 ? position_packed(1, number) | INTERNED_BIT
                             : in_three_fields(number);
}

static void begin(Bench *bench, Position (*key)(uint64_t), int cell_bits) {
    *bench = (Bench){.key = key, .cell_bits = cell_bits};
    context_init(&bench->context, &bench->budget);
    bench->pool = pool_new_root(&bench->context);
    bench->expected = POOL_ARRAY(bench->pool, uint32_t, COUNT);
    bench->memo = memo_new(bench->pool);
    bench->budget.memory_peak = bench->budget.memory_used = 0;
}

/* Each position is set to 1 first, as a search marks it. */
static void fill(void *data) {
    Bench *bench = data;
    for (; bench->done < COUNT; bench->done++) {
        uint64_t number = bench->done * 40503 % COUNT;
        uint64_t bits = 1 + bench->done * (uint64_t)bench->cell_bits / COUNT;
        uint32_t cell = (uint32_t)(number * UINT64_C(0x9E3779B97F4A7C15) >> (64 - bits));
        memo_set(bench->memo, bench->key(number), 1);
        bench->expected[number] = 1;
        memo_set(bench->memo, bench->key(number), cell);
        bench->expected[number] = cell;
    }
}

static void compare(const Bench *bench) {
    enum { BATCH = 7 };
    for (uint64_t first = 0; first + BATCH <= COUNT; first += BATCH) {
        Position keys[BATCH];
        uint32_t cells[BATCH];
        for (uint64_t i = 0; i < BATCH; i++) {
            keys[i] = bench->key(first + i) | i % 2 << 63;
            assert_int_equal(memo_get(bench->memo, bench->key(first + i)),
                             bench->expected[first + i]);
        }
        memo_get_all(bench->memo, keys, BATCH, cells);
        assert_memory_equal(cells, bench->expected + first, sizeof cells);
    }
}

static void it_keeps_every_cell_when_memory_is_refused(void **state) {
    (void)state;
    Position (*const keys[])(uint64_t) = {scattered, in_three_fields, of_every_sort};
    for (size_t i = 0; i < 2 * COUNT_OF(keys); i++) {
        Bench bench;
        begin(&bench, keys[i / 2], i % 2 == 0 ? 12 : 32);
        bench.budget.memory_limit = 1000;
        while (!context_try(&bench.context, fill, &bench)) {
            assert_int_equal(bench.context.error.code, GRUNDY_MEMORY_LIMIT);
            compare(&bench);
            bench.budget.memory_limit *= 3;
        }
        compare(&bench);
        pool_free(bench.pool);
    }
}

static void small_cells_take_little_room(void **state) {
    (void)state;
    Bench bench;
    begin(&bench, scattered, 8);
    assert_true(context_try(&bench.context, fill, &bench));
    assert_in_range(bench.budget.memory_peak, 8 * COUNT, 14 * COUNT);
    pool_free(bench.pool);
    begin(&bench, in_three_fields, 7);
    assert_true(context_try(&bench.context, fill, &bench));
    assert_in_range(bench.budget.memory_used, COUNT, COUNT + COUNT / 10);
    pool_free(bench.pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_keeps_every_cell_when_memory_is_refused),
        cmocka_unit_test(small_cells_take_little_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
