// last_move HEAP
//
// The value of that heap of games/last_move.game before any move, filled upwards.
#include "tests/bench/baseline.h"

enum { MOST = 20 };

int main(int argc, char **argv) {
    require(argc == 2, "usage: last_move HEAP");
    const int64_t heap = number(argv[1]);
    uint8_t(*const values)[MOST + 1] = zeroed((size_t)heap + 1, MOST + 1);
    for (int64_t n = 1; n <= heap; n++) {
        for (int last = 0; last <= MOST; last++) {
            uint64_t seen = 0;
            for (int k = 1; k <= MOST && k <= n; k++) {
                if (k != last && k + last != MOST + 1) {
                    seen |= UINT64_C(1) << values[n - k][k];
                }
            }
            values[n][last] = (uint8_t)__builtin_ctzll(~seen);
        }
    }
    value_print(values[heap][0], 0);
    free(values);
    return 0;
}
