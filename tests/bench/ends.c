// ends COINS
//
// The margin of a row of games/ends.game, filled from the short rows to the long.
#include "tests/bench/baseline.h"

static int worth(int64_t coin) {
    return (int)(coin * coin % 17) - 5;
}

int main(int argc, char **argv) {
    require(argc == 2, "usage: ends COINS");
    const int64_t coins = number(argv[1]);
    int(*const margins)[coins + 1] = zeroed((size_t)coins + 1, sizeof *margins);
    for (int64_t i = coins - 1; i >= 0; i--) {
        for (int64_t j = i + 1; j <= coins; j++) {
            int best = INT32_MIN, left = 0, right = 0;
            for (int64_t k = 1; k <= 12 && k <= j - i; k++) {
                left += worth(i + k - 1);
                right += worth(j - k);
                const int from_left = left - margins[i + k][j];
                const int from_right = right - margins[i][j - k];
                best = from_left > best ? from_left : best;
                best = from_right > best ? from_right : best;
            }
            margins[i][j] = best;
        }
    }
    printf("{\"margin\": %d}\n", margins[0][coins]);
    free(margins);
    return 0;
}
