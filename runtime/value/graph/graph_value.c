#include "runtime/value/graph/graph_value.h"

#include <string.h>

/* The place of a number among increasing ones, from `low` to before `high`, or -1. */
static int64_t search(const int64_t *numbers, int64_t low, int64_t high, int64_t wanted) {
    while (low < high) {
        int64_t middle = low + (high - low) / 2;
        if (numbers[middle] == wanted) {
            return middle;
        }
        low = numbers[middle] < wanted ? middle + 1 : low;
        high = numbers[middle] < wanted ? high : middle;
    }
    return -1;
}

int64_t graph_find_arc(const GraphView *graph, int64_t from, int64_t to) {
    return search(graph->targets, graph->first[from], graph->first[from + 1], to);
}

Value graph_name(Arena *arena, const GraphView *graph, int64_t vertex) {
    if (graph->letters == NULL) {
        return value_integer(graph->names ? graph->names[vertex] : vertex);
    }
    int64_t start = graph_text_start(graph, vertex);
    Value name = value_integer_list(arena, graph->letters + start, graph->names[vertex] - start);
    list_being_built(name)->is_text = true;
    return name;
}

static int compare_with_text(const GraphView *graph, int64_t vertex, const List *text) {
    int64_t start = graph_text_start(graph, vertex);
    int64_t length = graph->names[vertex] - start;
    for (int64_t i = 0; i < length && i < text->length; i++) {
        Value letter = list_item(text, i);
        if (letter.type != VALUE_INTEGER || letter.integer != graph->letters[start + i]) {
            return graph->letters[start + i] < letter.integer ? -1 : 1;
        }
    }
    return (length > text->length) - (length < text->length);
}

int64_t graph_find(const GraphView *graph, Value name) {
    if (name.type != (graph->letters ? VALUE_LIST : VALUE_INTEGER)) {
        return NO_VERTEX;
    }
    if (graph->names == NULL) {
        return (uint64_t)name.integer < (uint64_t)graph->order ? name.integer : NO_VERTEX;
    }
    if (graph->letters == NULL) {
        return search(graph->names, 0, graph->order, name.integer);
    }
    for (int64_t low = 0, high = graph->order; low < high;) {
        int64_t middle = low + (high - low) / 2;
        int side = compare_with_text(graph, middle, name.list);
        if (side == 0) {
            return middle;
        }
        low = side < 0 ? middle + 1 : low;
        high = side < 0 ? high : middle;
    }
    return NO_VERTEX;
}

static int64_t *put(int64_t *to, const int64_t *from, int64_t count) {
    if (count > 0) {
        memcpy(to, from, (size_t)count * sizeof *to);
    }
    return to + count;
}

static bool has_weights(const GraphView *graph) {
    for (int64_t v = 0; graph->weights != NULL && v < graph->order; v++) {
        if (graph->weights[v] != 0) {
            return true;
        }
    }
    return false;
}

Value graph_pack(Arena *arena, const GraphView *graph) {
    int64_t order = graph->order;
    int64_t arcs = graph->first[order];
    bool is_weighted = has_weights(graph);
    bool is_lettered = graph->letters != NULL && order > 0;
    bool is_named = is_lettered || (graph->names != NULL && order > 0 &&
                                    (graph->names[0] != 0 || graph->names[order - 1] != order - 1));
    int64_t letters = is_lettered ? graph->names[order - 1] : 0;
    Figure *figure = figure_new(arena, 2 + arcs + (1 + is_weighted + is_named) * order + letters);
    context_spend(pool_context(arena->pool), 1 + figure->length / 8);
    int64_t *next = (int64_t *)figure->words;
    *next++ = order << GRAPH_FLAG_BITS | (graph->is_directed ? GRAPH_DIRECTED : 0) |
              (is_weighted ? GRAPH_WEIGHTED : 0) | (is_named ? GRAPH_NAMED : 0) |
              (is_lettered ? GRAPH_LETTERED : 0);
    next = put(next, graph->first, order + 1);
    next = put(next, graph->targets, arcs);
    next = put(next, graph->weights, is_weighted ? order : 0);
    next = put(next, graph->names, is_named ? order : 0);
    put(next, graph->letters, letters);
    return (Value){.figure = figure, .type = VALUE_GRAPH};
}

static int64_t count_vertices(const Figure *figure) {
    return graph_of(figure).order;
}

static uint64_t count_vertices_and_arcs(const Figure *figure) {
    GraphView graph = graph_of(figure);
    return (uint64_t)(graph.order + graph.first[graph.order]);
}

const FigureSort graph_sort = {.print = graph_print,
                               .size = count_vertices,
                               .weight = count_vertices_and_arcs,
                               .make_canonical = graph_make_canonical};
