/* Smith's generalised Sprague-Grundy values, and how they add. */
#ifndef GRUNDY_SOLVE_LOOPY_SMITH_H
#define GRUNDY_SOLVE_LOOPY_SMITH_H

#include "runtime/solve/loopy/positions.h"

typedef struct Labels Labels;

Labels *smith_new(PositionGraph *positions);

/* All that matters about a sum; zero for the empty one. Parts are added and removed in any order.
 */
typedef struct {
    uint32_t finite; /* the XOR of the finite parts' values */
    int64_t infinite_count;
    NodeId infinite; /* the XOR of the other parts' nodes, which is the node if there is one */
} SmithSum;

/* Adds an explored position to a sum (`times` is 1), or takes it out (-1). */
void smith_add(Labels *labels, SmithSum *sum, NodeId node, int times);

Outcome smith_outcome(const Labels *labels, SmithSum sum);
Smith smith_value(const Labels *labels, Arena *arena, SmithSum sum);

/* A measure of how far a finite position is from the end. It depends on the position alone, not on
 * what was asked before. From a lost sum, whatever the loser does, some reply leaves a lost sum of
 * lower ranks, compared from the highest down; so always choosing the lowest ends the game. */
typedef struct {
    int64_t height, value, depth;
} Rank;

/* For a position that has been added to a sum. */
Rank smith_rank(const Labels *labels, NodeId node);

#endif
