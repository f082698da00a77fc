// chomp_pass ROWS COLUMNS PASSES
//
// games/chomp_pass.game by memoised search, with the bar as in chomp.c and the passes beside it.
#include "tests/bench/memo.h"

enum { PASS_BITS = 4 };

static int solve(Memo *memo, uint64_t bar, uint64_t passes) {
    const uint64_t key = bar << PASS_BITS | passes;
    const int known = memo_get(memo, key);
    if (known >= 0) {
        return known;
    }
    uint8_t seen[MEMO_VALUES + 1] = {0};
    const int last_row = (63 - __builtin_clzll(bar)) / 4;
    for (uint64_t column = 0; column < bar % 16; column++) {
        uint64_t left = bar;
        for (int row = last_row; row >= (column == 0); row--) {
            const uint64_t length = bar >> 4 * row & 15;
            if (length > column) {
                left -= (length - column) << 4 * row;
                seen[solve(memo, left, passes)] = 1;
            }
        }
    }
    if (passes > 0 && bar > 1) {
        seen[solve(memo, bar, passes - 1)] = 1;
    }
    const int value = (int)mex(seen);
    memo_put(memo, key, value);
    return value;
}

int main(int argc, char **argv) {
    require(argc == 4, "usage: chomp_pass ROWS COLUMNS PASSES");
    const int64_t rows = number(argv[1]), columns = number(argv[2]);
    require(rows > 0 && 4 * rows + PASS_BITS <= MEMO_KEY_BITS && columns > 0 && columns < 16,
            "the bar is out of range");
    uint64_t bar = 0;
    for (int64_t row = 0; row < rows; row++) {
        bar = bar << 4 | (uint64_t)columns;
    }
    Memo memo = memo_new(10);
    value_print(solve(&memo, bar, (uint64_t)number(argv[3])), 0);
    free(memo.slots);
    return 0;
}
