// bag HEAP
//
// Five heaps of that size in games/bag.game, by memoised search over sorted heaps.
#include "tests/bench/memo.h"

enum { HEAPS = 5 };

typedef struct {
    int sizes[HEAPS];
} Bag;

static Bag sorted(Bag bag) {
    for (int i = 1; i < HEAPS; i++) {
        const int size = bag.sizes[i];
        int j = i;
        for (; j > 0 && bag.sizes[j - 1] > size; j--) {
            bag.sizes[j] = bag.sizes[j - 1];
        }
        bag.sizes[j] = size;
    }
    return bag;
}

static int solve(Memo *memo, Bag unsorted) {
    const Bag bag = sorted(unsorted);
    uint64_t key = 1;
    for (int i = 0; i < HEAPS; i++) {
        key = key << 8 | (uint64_t)bag.sizes[i];
    }
    const int known = memo_get(memo, key);
    if (known >= 0) {
        return known;
    }
    uint64_t seen = 0;
    for (int i = 0; i < HEAPS; i++) {
        for (int k = 1; k <= 3 && k <= bag.sizes[i]; k++) {
            Bag next = bag;
            next.sizes[i] -= k;
            seen |= UINT64_C(1) << solve(memo, next);
        }
        for (int j = 0; j < i; j++) {
            if (bag.sizes[j] > 0) {
                Bag next = bag;
                next.sizes[i]--;
                next.sizes[j]--;
                seen |= UINT64_C(1) << solve(memo, next);
            }
        }
    }
    const int value = __builtin_ctzll(~seen);
    memo_put(memo, key, value);
    return value;
}

int main(int argc, char **argv) {
    require(argc == 2, "usage: bag HEAP");
    const int size = (int)number(argv[1]);
    Memo memo = memo_new(10);
    value_print(solve(&memo, (Bag){{size, size, size, size, size}}), 0);
    free(memo.slots);
    return 0;
}
