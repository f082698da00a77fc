// digits HEAP
//
// The values of games/digits.game below that heap, filled upwards.
#include "tests/bench/baseline.h"

int main(int argc, char **argv) {
    require(argc == 2, "usage: digits HEAP");
    const int64_t count = number(argv[1]);
    uint8_t *const values = zeroed((size_t)count, 1);
    Summary summary = {0};
    for (int64_t n = 0; n < count; n++) {
        uint64_t seen = 0;
        int64_t total = 0;
        for (int64_t rest = n; rest; rest /= 10) {
            const int64_t digit = rest % 10;
            total += digit;
            if (digit > 0) {
                seen |= UINT64_C(1) << values[n - digit];
            }
        }
        if (n > 0) {
            seen |= UINT64_C(1) << values[n - total];
        }
        values[n] = (uint8_t)__builtin_ctzll(~seen);
        summary_add(&summary, values[n]);
    }
    summary_print(&summary, 0);
    free(values);
    return 0;
}
