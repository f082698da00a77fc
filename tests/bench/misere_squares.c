// misere_squares SIDE
//
// Counts the lost positions of games/misere_squares.game with both heaps below SIDE, filled
// upwards.
#include "tests/bench/baseline.h"

static bool is_lost(const bool *lost, int64_t side, int64_t a, int64_t b) {
    bool moves = false;
    for (int64_t k = 1; k * k <= a; k++) {
        if (k != b % 10) {
            if (lost[(a - k * k) * side + b]) {
                return false;
            }
            moves = true;
        }
    }
    for (int64_t k = 1; k * k <= b; k++) {
        if (k != a % 10) {
            if (lost[a * side + b - k * k]) {
                return false;
            }
            moves = true;
        }
    }
    return moves;
}

int main(int argc, char **argv) {
    require(argc == 2, "usage: misere_squares SIDE");
    const int64_t side = number(argv[1]);
    bool *const lost = zeroed((size_t)(side * side), sizeof(bool));
    int64_t zeros = 0;
    for (int64_t a = 0; a < side; a++) {
        for (int64_t b = 0; b < side; b++) {
            lost[a * side + b] = is_lost(lost, side, a, b);
            zeros += lost[a * side + b];
        }
    }
    printf("{\"count\": %" PRId64 ", \"zeros\": %" PRId64 "}\n", side * side, zeros);
    free(lost);
    return 0;
}
