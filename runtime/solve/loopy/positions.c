#include "runtime/solve/loopy/positions.h"

#include "runtime/solve/search/growth.h"

static NodeId add_spot(PositionGraph *positions, Spot spot) {
    VEC_RESERVE(positions->graph.pool, &positions->spots, 1);
    NodeId node = graph_add_node(&positions->graph);
    positions->spots.items[positions->spots.count++] = spot;
    return node;
}

static NodeId node_of(PositionGraph *positions, Position position) {
    NodeId node = memo_get(positions->nodes, position);
    if (node == NOTHING_NODE && position != NO_POSITION) {
        node = add_spot(positions, (Spot){.position = position});
        memo_set(positions->nodes, position, node);
    }
    return node;
}

static bool has_moves(PositionGraph *positions, NodeId node) {
    Spot *spot = &positions->spots.items[node];
    if (!spot->was_tried) {
        positions->trial.parts.count = 0;
        rules_expand(positions->solver->machine, spot->position, 0, &positions->trial);
        spot->has_moves = positions->trial.parts.count > 0;
        spot->was_tried = true;
    }
    return spot->has_moves;
}

/* Parts with no move are discarded, and what is left may be no split at all. */
static NodeId node_of_parts(PositionGraph *positions, const Position *parts, size_t count) {
    NodeIds *kept = &positions->split_parts;
    size_t first = kept->count;
    for (size_t i = 0; i < count; i++) {
        NodeId node = node_of(positions, parts[i] & ~LAST_PART);
        if (has_moves(positions, node)) {
            VEC_PUSH(positions->graph.pool, kept, node);
        }
    }
    if (kept->count - first > 1) {
        return add_spot(positions,
                        (Spot){.first_part = first, .part_count = (uint32_t)(kept->count - first)});
    }
    return kept->count == first ? NOTHING_NODE : kept->items[--kept->count];
}

/* A split stands for the position before it. */
static Value game_on_path(void *data, size_t moves) {
    const PositionGraph *positions = data;
    const GraphStep *step = &positions->graph.path.items[moves];
    step -= positions_is_split(positions, step->node);
    return value_position(positions->spots.items[step->node].position);
}

static void list_edges(void *data, NodeId node, NodeIds *targets) {
    PositionGraph *positions = data;
    Pool *pool = positions->graph.pool;
    Spot spot = positions->spots.items[node];
    if (positions->graph.path.count == positions->graph.path.capacity) {
        growth_review(positions->solver, positions->graph.path.count, targets->count, game_on_path,
                      positions);
    }
    for (size_t i = 0; i < spot.part_count; i++) {
        VEC_PUSH(pool, targets, positions->split_parts.items[spot.first_part + i]);
    }
    if (spot.part_count > 0 || node == NOTHING_NODE) {
        return;
    }
    Positions *parts = &positions->options.parts;
    parts->count = 0;
    rules_expand_sheltered(positions->solver->machine, spot.position, 0, &positions->options);
    memo_prefetch(positions->nodes, parts->items, parts->count);
    for (size_t i = 0, first = 0; i < parts->count; i++) {
        HEED_LIMITS(positions->solver->context, i);
        if (parts->items[i] & LAST_PART) {
            VEC_PUSH(pool, targets,
                     i == first ? node_of(positions, parts->items[i] & ~LAST_PART)
                                : node_of_parts(positions, parts->items + first, i + 1 - first));
            first = i + 1;
        }
    }
}

/* Within a region that is being inspected, the open nodes that an edge can reach are its own. */
static bool is_member(const Graph *graph, NodeId node) {
    return graph->vertices.items[node].status == VERTEX_OPEN;
}

_Noreturn static void refuse_split(const PositionGraph *positions, NodeId parent, NodeId split) {
    Solver *solver = positions->solver;
    const NodeId *part = graph_edges(&positions->graph, split).items;
    while (!is_member(&positions->graph, *part)) {
        part++;
    }
    Position whole = positions->spots.items[parent].position;
    fail_at(solver->context, store_kind(solver->store, whole)->span,
            "let no part of a split lead back to the position that was split",
            "%s splits, and its part %s can lead back to it, so the parts grow without end",
            solver_show(solver, whole),
            solver_show(solver, positions->spots.items[*part].position));
}

static void inspect(void *data, NodeList members) {
    PositionGraph *positions = data;
    Spot *spots = positions->spots.items;
    uint32_t height = 0;
    bool reaches_split = false;
    for (size_t i = 0; i < members.count; i++) {
        HEED_LIMITS(positions->solver->context, i);
        NodeList edges = graph_edges(&positions->graph, members.items[i]);
        reaches_split |= positions_is_split(positions, members.items[i]);
        for (const NodeId *to = edges.items; to < edges.items + edges.count; to++) {
            if (!is_member(&positions->graph, *to)) {
                height = spots[*to].height >= height ? spots[*to].height + 1 : height;
                reaches_split |= spots[*to].reaches_split;
            } else if (positions_is_split(positions, *to)) {
                refuse_split(positions, members.items[i], *to);
            }
        }
    }
    for (size_t i = 0; i < members.count; i++) {
        spots[members.items[i]].height = height;
        spots[members.items[i]].reaches_split = reaches_split;
    }
}

PositionGraph *positions_new(Solver *solver) {
    Pool *pool = solver->pool;
    PositionGraph *positions = POOL_NEW(pool, PositionGraph);
    *positions = (PositionGraph){
        .solver = solver,
        .graph = {pool, list_edges, inspect, .data = positions, .unit = "positions"},
        .nodes = memo_new(pool),
        .options.pool = pool,
        .trial = {pool, .sieve = FIRST_BATCH_ONLY}};
    add_spot(positions, (Spot){.was_tried = true});
    return positions;
}

typedef struct {
    Graph *graph;
    NodeId root;
} Exploration;

static void explore(void *data) {
    const Exploration *exploration = data;
    graph_explore(exploration->graph, exploration->root);
}

NodeId positions_explore(PositionGraph *positions, Position position) {
    NodeId node = node_of(positions, solver_twin(positions->solver, position));
    if (positions->graph.vertices.items[node].status != VERTEX_CLOSED) {
        machine_shelter(positions->solver->machine, explore,
                        &(Exploration){&positions->graph, node});
    }
    return node;
}
