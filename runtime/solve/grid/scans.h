/* The two inner loops of a table of values, each with a vector and a portable version. */
#ifndef GRUNDY_SOLVE_GRID_SCANS_H
#define GRUNDY_SOLVE_GRID_SCANS_H

#include <stdbool.h>
#include <stdint.h>

/* Each scan may read this many items more than it needs. */
enum { SET_PADDING = 8, PAIR_PADDING = 32, PAIR_WINDOW = 16 };

typedef struct {
    /* The least number in none of the bitsets, whose words before `first_word` are full in one. */
    int64_t (*least_absent)(const uint64_t *const *sets, int count, int64_t first_word);
    /* Bit v says that some a[i] ^ b[i] is base + v, for i below `count` or in the padding. */
    uint32_t (*pair_values)(const uint16_t *a, const uint16_t *b, int64_t count, uint32_t base);
} GridScans;

const GridScans *grid_scans(bool portable);

#endif
