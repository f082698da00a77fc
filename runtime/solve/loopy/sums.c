#include "runtime/solve/loopy/sums.h"

#include <stdlib.h>
#include <string.h>

static int compare_nodes(const void *left, const void *right) {
    NodeId a = *(const NodeId *)left;
    NodeId b = *(const NodeId *)right;
    return (a > b) - (a < b);
}

static void add_to_key(SumGraph *sums, NodeId node) {
    NodeList edges = graph_edges(&sums->positions->graph, node);
    if (positions_is_split(sums->positions, node)) {
        for (size_t i = 0; i < edges.count; i++) {
            VEC_PUSH(sums->graph.pool, &sums->key, edges.items[i]);
        }
    } else if (edges.count > 0) {
        VEC_PUSH(sums->graph.pool, &sums->key, node);
    }
}

/* The graph is kept a node ahead of the keys, so that a failure cannot put them out of step. */
static NodeId node_of_key(SumGraph *sums) {
    NodeIds *key = &sums->key;
    context_spend(pool_context(sums->graph.pool), 4 + (int64_t)key->count);
    qsort(key->items, key->count, sizeof(NodeId), compare_nodes);
    if (sums->graph.vertices.count == sums->keys.ends.count) {
        graph_add_node(&sums->graph);
    }
    return interner_add(&sums->keys, (const uint8_t *)key->items, key->count * sizeof(NodeId));
}

static void list_edges(void *data, NodeId node, NodeIds *targets) {
    SumGraph *sums = data;
    Pool *pool = sums->graph.pool;
    const uint8_t *key = interner_key(&sums->keys, node);
    size_t count = (size_t)(interner_key(&sums->keys, node + 1) - key) / sizeof(NodeId);
    VEC_RESERVE(pool, &sums->parts, count);
    const NodeId *parts = memcpy(sums->parts.items, key, count * sizeof(NodeId));
    for (size_t moved = 0; moved < count; moved++) {
        if (moved > 0 && parts[moved] == parts[moved - 1]) {
            continue;
        }
        NodeList options = graph_edges(&sums->positions->graph, parts[moved]);
        for (size_t i = 0; i < options.count; i++) {
            sums->key.count = 0;
            for (size_t j = 0; j < count; j++) {
                add_to_key(sums, j == moved ? options.items[i] : parts[j]);
            }
            VEC_PUSH(pool, targets, node_of_key(sums));
        }
    }
}

SumGraph *sums_new(PositionGraph *positions) {
    Pool *pool = positions->graph.pool;
    SumGraph *sums = POOL_NEW(pool, SumGraph);
    *sums = (SumGraph){positions,
                       {pool, list_edges, .data = sums, .unit = "positions"},
                       .keys = interner_new(pool)};
    VEC_RESERVE(pool, &sums->key, 1);
    return sums;
}

NodeId sums_node(SumGraph *sums, Value game) {
    sums->key.count = 0;
    for (int64_t i = 0; i < game_size(game); i++) {
        add_to_key(sums, positions_explore(sums->positions, game_part(game, i)));
    }
    return node_of_key(sums);
}
