/* Graphs made from lists of edges. */
#include <stdio.h>

#include "runtime/base/sort.h"
#include "runtime/value/graph/graph_value.h"

static int64_t *zeros(Arena *arena, int64_t count) {
    int64_t *numbers = ARENA_ARRAY(arena, int64_t, count);
    for (int64_t i = 0; i < count; i++) {
        HEED_LIMITS(pool_context(arena->pool), i);
        numbers[i] = 0;
    }
    return numbers;
}

/* For a counting sort. The count of row v, at first[v + 2], becomes its start, at first[v + 1];
 * filling the row moves that on to the start of the next, where it belongs. */
static void add_up(int64_t *first, int64_t order) {
    for (int64_t v = 2; v <= order + 1; v++) {
        first[v] += first[v - 1];
    }
}

/* The rows that it is given need not be in order. */
GraphView graph_reversed(Arena *arena, const GraphView *graph) {
    int64_t arcs = graph->first[graph->order];
    int64_t *first = zeros(arena, graph->order + 2);
    int64_t *targets = ARENA_ARRAY(arena, int64_t, arcs);
    context_spend(pool_context(arena->pool), arcs / 4);
    for (int64_t i = 0; i < arcs; i++) {
        first[graph->targets[i] + 2]++;
    }
    add_up(first, graph->order);
    for (int64_t v = 0; v < graph->order; v++) {
        HEED_LIMITS(pool_context(arena->pool), v);
        for (int64_t i = graph->first[v]; i < graph->first[v + 1]; i++) {
            targets[first[graph->targets[i] + 1]++] = v;
        }
    }
    GraphView reversed = *graph;
    reversed.first = first;
    reversed.targets = targets;
    return reversed;
}

/* Of a graph whose arrays were just made. */
static void drop_repeated_arcs(GraphView *graph) {
    int64_t *first = (int64_t *)graph->first;
    int64_t *targets = (int64_t *)graph->targets;
    for (int64_t v = 0, i = 0, kept = 0; v < graph->order; v++) {
        for (; i < first[v + 1]; i++) {
            if (kept == first[v] || targets[kept - 1] != targets[i]) {
                targets[kept++] = targets[i];
            }
        }
        first[v + 1] = kept;
    }
}

/* Lists the arcs that come into each vertex; reversing those puts each row in order. */
static GraphView link_pairs(Arena *arena, int64_t order, const int64_t *ends, int64_t edge_count,
                            bool is_directed) {
    int64_t step = is_directed ? 2 : 1;
    int64_t *sources = ARENA_ARRAY(arena, int64_t, 2 * edge_count / step);
    int64_t *first = zeros(arena, order + 2);
    for (int64_t i = 0; i < 2 * edge_count; i += step) {
        first[ends[i ^ 1] + 2]++;
    }
    add_up(first, order);
    for (int64_t i = 0; i < 2 * edge_count; i += step) {
        HEED_LIMITS(pool_context(arena->pool), i | 1);
        sources[first[ends[i ^ 1] + 1]++] = ends[i];
    }
    GraphView graph =
        graph_reversed(arena, &(GraphView){order, is_directed, first, .targets = sources});
    drop_repeated_arcs(&graph);
    return graph;
}

Value graph_from_pairs(Arena *arena, int64_t order, const int64_t *ends, int64_t edge_count,
                       bool is_directed) {
    GraphView graph = link_pairs(arena, order, ends, edge_count, is_directed);
    return graph_pack(arena, &graph);
}

static int compare_names(const void *one, const void *other) {
    const Value *left = one;
    const Value *right = other;
    if (left->type == VALUE_INTEGER) {
        return (left->integer > right->integer) - (left->integer < right->integer);
    }
    for (int64_t i = 0; i < left->list->length && i < right->list->length; i++) {
        int64_t a = list_item(left->list, i).integer;
        int64_t b = list_item(right->list, i).integer;
        if (a != b) {
            return a < b ? -1 : 1;
        }
    }
    return (left->list->length > right->list->length) - (left->list->length < right->list->length);
}

static Value digits_of(Arena *arena, int64_t number) {
    char digits[24];
    int64_t codes[sizeof digits];
    int length = snprintf(digits, sizeof digits, "%lld", (long long)number);
    for (int i = 0; i < length; i++) {
        codes[i] = (unsigned char)digits[i];
    }
    context_spend(pool_context(arena->pool), 4);
    return value_integer_list(arena, codes, length);
}

/* The vertices, then the ends, all of one type. */
static Value *list_names(Arena *arena, GraphParts parts, int64_t count) {
    Value *names = ARENA_ARRAY(arena, Value, count);
    bool has_text = false;
    for (int64_t i = 0; i < count; i++) {
        names[i] = i < parts.vertex_count ? parts.vertices[i] : parts.ends[i - parts.vertex_count];
        has_text |= names[i].type == VALUE_LIST;
    }
    for (int64_t i = 0; has_text && i < count; i++) {
        names[i] = names[i].type == VALUE_LIST ? names[i] : digits_of(arena, names[i].integer);
    }
    return names;
}

/* A view with only its order and its names. */
static GraphView sort_names(Arena *arena, const Value *given, int64_t count) {
    Value *all = ARENA_ARRAY(arena, Value, count);
    bool are_texts = count > 0 && given->type == VALUE_LIST;
    int64_t room = 0;
    for (int64_t i = 0; i < count; i++) {
        all[i] = given[i];
        room += are_texts ? all[i].list->length : 0;
    }
    sort_items(pool_context(arena->pool), all, (size_t)count, sizeof *all, compare_names);
    int64_t *names = ARENA_ARRAY(arena, int64_t, count);
    int64_t *letters = ARENA_ARRAY(arena, int64_t, room);
    GraphView graph = {.names = names, .letters = are_texts ? letters : NULL};
    for (int64_t i = 0, used = 0; i < count; i++) {
        if (i > 0 && compare_names(&all[i - 1], &all[i]) == 0) {
            continue;
        }
        for (int64_t j = 0; are_texts && j < all[i].list->length; j++) {
            letters[used++] = list_item(all[i].list, j).integer;
        }
        names[graph.order++] = are_texts ? used : all[i].integer;
    }
    return graph;
}

Value graph_build(Arena *arena, GraphParts parts) {
    int64_t count = parts.vertex_count + 2 * parts.edge_count;
    const Value *names = list_names(arena, parts, count);
    GraphView named = sort_names(arena, names, count);
    int64_t *places = ARENA_ARRAY(arena, int64_t, count);
    int64_t *weights = zeros(arena, named.order);
    for (int64_t i = 0; i < count; i++) {
        context_spend(pool_context(arena->pool), 2);
        places[i] = graph_find(&named, names[i]);
        if (parts.weights != NULL && i < parts.vertex_count) {
            weights[places[i]] = parts.weights[i];
        }
    }
    GraphView graph = link_pairs(arena, named.order, places + parts.vertex_count, parts.edge_count,
                                 parts.is_directed);
    graph.weights = weights;
    graph.names = named.names;
    graph.letters = named.letters;
    return graph_pack(arena, &graph);
}
