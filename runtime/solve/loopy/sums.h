/* Sums of loopy positions as one graph, for the questions that Smith's values cannot answer. A node
 * is a multiset of the positions that have moves. */
#ifndef GRUNDY_SOLVE_LOOPY_SUMS_H
#define GRUNDY_SOLVE_LOOPY_SUMS_H

#include "runtime/solve/loopy/positions.h"

typedef struct {
    PositionGraph *positions;
    Graph graph;
    Interner keys; /* by node: its parts in increasing order */
    NodeIds parts, key;
} SumGraph;

SumGraph *sums_new(PositionGraph *positions);

NodeId sums_node(SumGraph *sums, Value game);

#endif
