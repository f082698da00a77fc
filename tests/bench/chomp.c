// chomp ROWS COLUMNS
//
// Chomp by memoised search. A position holds each row's length in four bits, the longest lowest.
#include "tests/bench/memo.h"

typedef struct {
    Memo memo;
    int64_t moves;
} Search;

static int solve(Search *search, uint64_t bar) {
    const int known = memo_get(&search->memo, bar);
    if (known >= 0) {
        return known;
    }
    uint8_t seen[MEMO_VALUES + 1] = {0};
    const int last_row = (63 - __builtin_clzll(bar)) / 4;
    for (uint64_t column = 0; column < bar % 16; column++) {
        // Biting one row higher shortens one more row. The poisoned corner is never taken.
        uint64_t left = bar;
        for (int row = last_row; row >= (column == 0); row--) {
            const uint64_t length = bar >> 4 * row & 15;
            if (length > column) {
                left -= (length - column) << 4 * row;
                seen[solve(search, left)] = 1;
                search->moves++;
            }
        }
    }
    const int value = (int)mex(seen);
    memo_put(&search->memo, bar, value);
    return value;
}

static uint64_t bitten(uint64_t bar, int64_t top, uint64_t column) {
    for (int64_t row = top; bar >> 4 * row; row++) {
        const uint64_t length = bar >> 4 * row & 15;
        bar -= (length > column ? length - column : 0) << 4 * row;
    }
    return bar;
}

int main(int argc, char **argv) {
    require(argc == 3, "usage: chomp ROWS COLUMNS");
    const int64_t rows = number(argv[1]), columns = number(argv[2]);
    require(rows > 0 && 4 * rows <= MEMO_KEY_BITS && columns > 0 && columns < 16,
            "the bar is out of range");
    uint64_t bar = 0;
    for (int64_t row = 0; row < rows; row++) {
        bar = bar << 4 | (uint64_t)columns;
    }
    Search search = {.memo = memo_new(10)};
    const int value = solve(&search, bar);
    printf("{\"sg\": %d, \"moves\": %" PRId64 ", \"winning\": [", value, search.moves);
    const char *comma = "";
    for (int64_t row = 0; row < rows; row++) {
        for (int64_t column = row == 0; column < columns; column++) {
            if (solve(&search, bitten(bar, row, (uint64_t)column)) == 0) {
                printf("%s[%" PRId64 ", %" PRId64 "]", comma, row, column);
                comma = ", ";
            }
        }
    }
    puts("]}");
    free(search.memo.slots);
    return 0;
}
