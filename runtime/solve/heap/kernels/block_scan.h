/* The inner loop of the block method: which one-byte values each heap of a block can move to. */
#ifndef GRUNDY_SOLVE_HEAP_KERNELS_BLOCK_SCAN_H
#define GRUNDY_SOLVE_HEAP_KERNELS_BLOCK_SCAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { BLOCK_HEAPS = 32, BLOCK_PLANES = 32 };

/* Heap i of the block has an option of value v if bit v % 8 of planes[v / 8][i] is set. */
typedef struct {
    uint8_t planes[BLOCK_PLANES][BLOCK_HEAPS];
} BlockOptions;

/* Records block[i - k] as an option of each heap i, for each take k, in `options`, which start
 * empty. Every take is at least BLOCK_HEAPS, and no value exceeds `largest`. */
typedef void (*BlockScan)(const uint8_t *block, const int64_t *takes, size_t count,
                          unsigned largest, BlockOptions *options);

BlockScan block_scan_choose(bool portable);

#endif
