// ring CELLS
//
// Counts the lost cells of games/ring.game by retrograde analysis, over lists of the moves into
// each cell.
#include "tests/bench/baseline.h"

enum { MOST_MOVES = 4 };

int main(int argc, char **argv) {
    require(argc == 2, "usage: ring CELLS");
    const size_t cells = (size_t)number(argv[1]);
    // Move number MOST_MOVES * v + i is the i-th from v. Cell 0 has none, so 0 can end a list.
    uint32_t *const first = zeroed(cells, sizeof(uint32_t));
    uint32_t *const next = zeroed(MOST_MOVES * cells, sizeof(uint32_t));
    uint32_t *const queue = zeroed(cells, sizeof(uint32_t));
    uint8_t *const open = zeroed(cells, 1); // moves not yet known to lose; 0 once it is decided
    bool *const won = zeroed(cells, sizeof(bool));
    size_t queued = 0;
    for (size_t v = 0; v < cells; v++) {
        for (size_t k = 2; v % 7 != 0 && k <= 2 + v % 4; k++) {
            const size_t to = (v * k + 1) % cells, move = MOST_MOVES * v + open[v]++;
            next[move] = first[to];
            first[to] = (uint32_t)move;
        }
        if (open[v] == 0) {
            queue[queued++] = (uint32_t)v;
        }
    }
    int64_t zeros = 0;
    for (size_t at = 0; at < queued; at++) {
        const uint32_t to = queue[at];
        zeros += !won[to];
        for (uint32_t move = first[to]; move; move = next[move]) {
            const uint32_t from = move / MOST_MOVES;
            if (open[from] > 0 && (!won[to] || --open[from] == 0)) {
                open[from] = 0;
                won[from] = !won[to];
                queue[queued++] = from;
            }
        }
    }
    printf("{\"count\": %zu, \"zeros\": %" PRId64 "}\n", cells, zeros);
    free(first);
    free(next);
    free(queue);
    free(open);
    free(won);
    return 0;
}
