// pour A B C
//
// The value of a position of games/pour.game. Every move lowers the total, so a cube is filled in
// order of totals.
#include "tests/bench/baseline.h"

int main(int argc, char **argv) {
    require(argc == 4, "usage: pour A B C");
    const int64_t side = number(argv[1]) + number(argv[2]) + number(argv[3]) + 1;
    uint8_t(*const values)[side][side] = zeroed((size_t)(side * side * side), 1);
    for (int64_t total = 0; total < side; total++) {
        for (int64_t a = 0; a <= total; a++) {
            for (int64_t b = 0; a + b <= total; b++) {
                const int64_t c = total - a - b;
                uint64_t seen = 0;
                for (int64_t k = 1; k <= 6 && k <= a; k++) {
                    seen |= UINT64_C(1) << values[a - k][b + k - 1][c];
                }
                for (int64_t k = 1; k <= 6 && k <= b; k++) {
                    seen |= UINT64_C(1) << values[a][b - k][c + k - 1];
                }
                for (int64_t k = 1; k <= 6 && k <= c; k++) {
                    seen |= UINT64_C(1) << values[a + k - 1][b][c - k];
                }
                values[a][b][c] = (uint8_t)__builtin_ctzll(~seen);
            }
        }
    }
    value_print(values[number(argv[1])][number(argv[2])][number(argv[3])], 0);
    free(values);
    return 0;
}
