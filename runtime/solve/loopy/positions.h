/* The positions of a loopy game as a graph. An edge from a position is a move. A move that leaves
 * several parts with moves leads to a *split*, a node whose edges are those parts. */
#ifndef GRUNDY_SOLVE_LOOPY_POSITIONS_H
#define GRUNDY_SOLVE_LOOPY_POSITIONS_H

#include "runtime/solve/loopy/region.h"
#include "runtime/solve/search/memo.h"
#include "runtime/solve/state.h"

/* The node of the game with no parts. */
enum { NOTHING_NODE = 0 };

typedef struct {
    union {
        Position position;
        size_t first_part; /* of a split, in `split_parts` */
    };
    uint32_t part_count; /* 0 unless it is a split */
    uint32_t height;     /* the most regions that play can go on to enter */
    bool reaches_split;
    bool was_tried, has_moves;
} Spot;

typedef struct {
    Solver *solver;
    Graph graph;
    Memo *nodes;     /* of each position met */
    VEC(Spot) spots; /* by node */
    NodeIds split_parts;
    OptionList options, trial;
} PositionGraph;

PositionGraph *positions_new(Solver *solver);

/* The node of a position, with all that it reaches explored. Fails if that would never end because
 * a split can be made again and again. */
NodeId positions_explore(PositionGraph *positions, Position position);

static inline bool positions_is_split(const PositionGraph *positions, NodeId node) {
    return positions->spots.items[node].part_count > 0;
}

#endif
