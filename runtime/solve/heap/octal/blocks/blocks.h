/* The method for long stretches with no rare heap: guess a round of heaps, then prove it. */
#ifndef GRUNDY_SOLVE_HEAP_OCTAL_BLOCKS_BLOCKS_H
#define GRUNDY_SOLVE_HEAP_OCTAL_BLOCKS_BLOCKS_H

#include "runtime/solve/heap/octal/sequence.h"

typedef struct BlockMethod BlockMethod;

/* Whether the next heaps, up to `count`, can be done in blocks and are likely to gain by it. */
bool blocks_suit(const Sequence *sequence, int64_t count);

BlockMethod *blocks_new(Sequence *sequence, int threads);

/* Adds some heaps, up to `count` at most. It stops short at a rare heap, or one with a new large
 * value. May leave a thread running, even if it fails. */
void blocks_extend(BlockMethod *blocks, int64_t count);

/* Joins that thread. */
void blocks_rest(BlockMethod *blocks);

#endif
