// splits WIDTH HEIGHT
//
// The value of a bar of games/splits.game, filled upwards.
#include "tests/bench/baseline.h"

int main(int argc, char **argv) {
    require(argc == 3, "usage: splits WIDTH HEIGHT");
    const int width = (int)number(argv[1]), height = (int)number(argv[2]);
    uint16_t(*const values)[height + 1] = zeroed((size_t)width + 1, sizeof *values);
    // No value passes the number of moves, so no XOR of two reaches twice that.
    const size_t bound = 2 * ((size_t)width + (size_t)height + 1);
    uint8_t *const seen = zeroed(bound, 1);
    for (int w = 1; w <= width; w++) {
        for (int h = 1; h <= height; h++) {
            memset(seen, 0, bound);
            for (int k = 0; k < w; k++) {
                if (k * h % 5 != 1) {
                    seen[values[k][h] ^ values[w - k - 1][h]] = 1;
                }
            }
            for (int k = 0; k < h; k++) {
                if (k * w % 5 != 1) {
                    seen[values[w][k] ^ values[w][h - k - 1]] = 1;
                }
            }
            values[w][h] = (uint16_t)mex(seen);
        }
    }
    value_print(values[width][height], 0);
    free(seen);
    free(values);
    return 0;
}
