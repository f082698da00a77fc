// mask MASK
//
// The value of a position of games/mask.game. Every move lowers the mask, so it is filled upwards.
#include "tests/bench/baseline.h"

int main(int argc, char **argv) {
    require(argc == 2, "usage: mask MASK");
    const uint64_t start = (uint64_t)number(argv[1]);
    uint8_t *const values = zeroed(start + 1, 1);
    for (uint64_t m = 1; m <= start; m++) {
        uint8_t seen[128] = {0};
        for (uint64_t rest = m; rest; rest &= rest - 1) {
            const int i = __builtin_ctzll(rest);
            const uint64_t coin = UINT64_C(1) << i;
            seen[values[m ^ coin]] = 1;
            if (m & coin << 1) {
                seen[values[m ^ coin ^ coin << 1]] = 1;
            }
            for (int d = 1; d <= 2 && d <= i; d++) {
                if (!(m & coin >> d)) {
                    seen[values[m ^ coin ^ coin >> d]] = 1;
                }
            }
        }
        values[m] = (uint8_t)mex(seen);
    }
    value_print(values[start], 0);
    free(values);
    return 0;
}
