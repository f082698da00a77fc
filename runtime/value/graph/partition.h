/* The vertices of a graph in a row, cut into cells of those that have not been told apart. Which
 * cell a vertex is in, and where that lies, depends on the graph's shape and not on its numbering.
 */
#ifndef GRUNDY_VALUE_GRAPH_PARTITION_H
#define GRUNDY_VALUE_GRAPH_PARTITION_H

#include "runtime/value/graph/graph_value.h"

/* A cell is known by the place at which it starts. */
typedef struct {
    Context *context;
    const GraphView *ways; /* the graph and, if it is directed, its reverse */
    int64_t order, cell_count;
    int64_t *row;             /* the vertex at each place */
    int64_t *place, *cell;    /* of each vertex */
    int64_t *key;             /* of each vertex: what its cell is being split by, or else 0 */
    int64_t *end;             /* of each cell */
    int64_t *keyed;           /* of each cell: how many vertices, at its end, have a key */
    int64_t *is_waiting;      /* of each cell: whether it is in `waiting` */
    int64_t *waiting;         /* the cells that may yet split others */
    int64_t *met, *met_cells; /* room for one split */
    int64_t waiting_count;
} Partition;

/* The colour refinement: the vertices of a cell have the same weight, and as many arcs to each
 * cell, and from it, as one another. Takes time m log n. */
Partition partition_new(Arena *arena, const GraphView *ways);

/* Gives the last vertex of a cell one of its own, and refines again. */
void partition_single_out(Partition *partition, int64_t cell);

#endif
