// coins COUNT
//
// The value of that many heads in games/coins.game. With heads as bits and the leftmost coin
// lowest, every move lowers the mask, so it is filled upwards.
#include "tests/bench/baseline.h"

int main(int argc, char **argv) {
    require(argc == 2, "usage: coins COUNT");
    const int count = (int)number(argv[1]);
    const uint64_t start = (UINT64_C(1) << count) - 1;
    uint8_t *const values = zeroed(start + 1, 1);
    for (uint64_t heads = 1; heads <= start; heads++) {
        uint8_t seen[512] = {0};
        for (int i = 0; i < count; i++) {
            if (heads >> i & 1) {
                const uint64_t left = heads ^ UINT64_C(1) << i;
                seen[values[left]] = 1;
                for (int j = 0; j < i; j++) {
                    seen[values[left ^ UINT64_C(1) << j]] = 1;
                }
            }
        }
        values[heads] = (uint8_t)mex(seen);
    }
    value_print(values[start], 0);
    free(values);
    return 0;
}
