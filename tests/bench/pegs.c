// pegs ROWS COLUMNS
//
// games/pegs.game by memoised search: few of the masks can be reached.
#include "tests/bench/memo.h"

typedef struct {
    uint64_t pegs, line; // the two cells that must be full, and all three
} Jump;

typedef struct {
    Memo memo;
    Jump jumps[4 * MEMO_KEY_BITS];
    int count;
} Search;

static void add_line(Search *search, int cell, int step) {
    const uint64_t a = UINT64_C(1) << cell, b = a << step, c = b << step;
    search->jumps[search->count++] = (Jump){a | b, a | b | c};
    search->jumps[search->count++] = (Jump){c | b, a | b | c};
}

static int solve(Search *search, uint64_t pegs) {
    const int known = memo_get(&search->memo, pegs);
    if (known >= 0) {
        return known;
    }
    uint64_t seen = 0;
    for (int i = 0; i < search->count; i++) {
        const Jump jump = search->jumps[i];
        if ((pegs & jump.line) == jump.pegs) {
            seen |= UINT64_C(1) << solve(search, pegs ^ jump.line);
        }
    }
    const int value = __builtin_ctzll(~seen);
    memo_put(&search->memo, pegs, value);
    return value;
}

int main(int argc, char **argv) {
    require(argc == 3, "usage: pegs ROWS COLUMNS");
    const int rows = (int)number(argv[1]), columns = (int)number(argv[2]);
    require(rows > 0 && columns > 0 && rows * columns <= MEMO_KEY_BITS, "the board is too large");
    Search search = {.memo = memo_new(10)};
    for (int cell = 0; cell < rows * columns; cell++) {
        if (cell % columns < columns - 2) {
            add_line(&search, cell, 1);
        }
        if (cell / columns < rows - 2) {
            add_line(&search, cell, columns);
        }
    }
    value_print(solve(&search, (UINT64_C(1) << rows * columns) - 2), 0);
    free(search.memo.slots);
    return 0;
}
