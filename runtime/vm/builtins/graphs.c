/* Built-ins that look at a graph, or change one. A vertex is its name. */
#include "runtime/position/print.h"
#include "runtime/vm/builtins/groups.h"

static const char *shown(Machine *machine, Value value) {
    return value.type == VALUE_LIST && value.list->is_text && print_is_legible(value.list)
               ? text_literal(machine->pool, value.list)
               : value_string(machine->pool, machine->store, value, PRINT_BRIEF);
}

static int64_t expect_vertex(Machine *machine, const GraphView *graph, Value name) {
    int64_t vertex = graph_find(graph, name);
    if (vertex == NO_VERTEX) {
        fail(machine->context, "vertices(g) lists those that it has", "the graph has no vertex %s",
             shown(machine, name));
    }
    return vertex;
}

/* Rather than a list of vertices. A text is a list of numbers too, so the graph may have to say. */
static bool is_one_vertex(const GraphView *graph, Value value) {
    return value.type != VALUE_LIST || value.list->is_text ||
           (graph->letters != NULL && value.list->length > 0 &&
            list_item(value.list, 0).type == VALUE_INTEGER);
}

typedef struct {
    int64_t from, to;
} Edge;

static Edge expect_edge(Machine *machine, const GraphView *graph, Value pair) {
    if (pair.type != VALUE_LIST || pair.list->length != 2) {
        fail(machine->context, "write an edge as [u, v]; edges(g) lists them",
             "an edge must be a list of two vertices, not %s", shown(machine, pair));
    }
    Edge edge = {expect_vertex(machine, graph, list_item(pair.list, 0)),
                 expect_vertex(machine, graph, list_item(pair.list, 1))};
    if (graph_find_arc(graph, edge.from, edge.to) < 0) {
        fail(machine->context, "edges(g) lists those that it has",
             "the graph has no edge from %s to %s", shown(machine, list_item(pair.list, 0)),
             shown(machine, list_item(pair.list, 1)));
    }
    return edge;
}

BUILTIN(vertices) {
    GraphView graph = expect_graph(machine, arguments[0], "the argument of vertices");
    if (graph.names == NULL) {
        return value_range(&machine->scratch, 0, graph.order - 1);
    }
    Value *names = ARENA_ARRAY(&machine->scratch, Value, graph.order);
    context_spend(machine->context, graph.order / 4);
    for (int64_t v = 0; v < graph.order; v++) {
        names[v] = graph_name(&machine->scratch, &graph, v);
    }
    return value_list_over(&machine->scratch, names, graph.order);
}

static Value list_arcs(Machine *machine, const GraphView *graph, bool wants_all) {
    Arena *arena = &machine->scratch;
    size_t start = machine->items.count;
    for (int64_t v = 0; v < graph->order; v++) {
        context_spend(machine->context, 1 + graph->first[v + 1] - graph->first[v]);
        for (int64_t i = graph->first[v]; i < graph->first[v + 1]; i++) {
            if (wants_all || graph_arc_is_edge(graph, v, graph->targets[i])) {
                Value ends[] = {graph_name(arena, graph, v),
                                graph_name(arena, graph, graph->targets[i])};
                collect(machine, value_list(arena, ends, 2));
            }
        }
    }
    return collected(machine, start);
}

BUILTIN(edges) {
    GraphView graph = expect_graph(machine, arguments[0], "the argument of edges");
    return list_arcs(machine, &graph, false);
}

BUILTIN(arcs) {
    GraphView graph = expect_graph(machine, arguments[0], "the argument of arcs");
    return list_arcs(machine, &graph, true);
}

static Value list_targets(Machine *machine, const GraphView *graph, Value name) {
    int64_t vertex = expect_vertex(machine, graph, name);
    int64_t length = graph->first[vertex + 1] - graph->first[vertex];
    Value *names = ARENA_ARRAY(&machine->scratch, Value, length);
    context_spend(machine->context, length / 4);
    for (int64_t i = 0; i < length; i++) {
        names[i] = graph_name(&machine->scratch, graph, graph->targets[graph->first[vertex] + i]);
    }
    return value_list_over(&machine->scratch, names, length);
}

BUILTIN(neighbours) {
    if (arguments[0].type == VALUE_BOARD) {
        return builtin_board_neighbours(machine, arguments, count);
    }
    if (arguments[0].type != VALUE_GRAPH) {
        return builtin_list_neighbours(machine, arguments, count);
    }
    if (count != 2) {
        fail(machine->context, "write neighbours(g, v)", "neighbours in a graph needs one vertex");
    }
    GraphView graph = graph_of(arguments[0].figure);
    return list_targets(machine, &graph, arguments[1]);
}

BUILTIN(predecessors) {
    GraphView graph = expect_graph(machine, arguments[0], "the first argument of predecessors");
    graph = graph.is_directed ? graph_reversed(&machine->scratch, &graph) : graph;
    return list_targets(machine, &graph, arguments[1]);
}

BUILTIN(degree) {
    GraphView graph = expect_graph(machine, arguments[0], "the first argument of degree");
    int64_t vertex = expect_vertex(machine, &graph, arguments[1]);
    return value_integer(graph.first[vertex + 1] - graph.first[vertex]);
}

BUILTIN(weight) {
    GraphView graph = expect_graph(machine, arguments[0], "the first argument of weight");
    return value_integer(graph_weight(&graph, expect_vertex(machine, &graph, arguments[1])));
}

BUILTIN(with_weight) {
    GraphView graph = expect_graph(machine, arguments[0], "the first argument of with_weight");
    int64_t vertex = expect_vertex(machine, &graph, arguments[1]);
    return graph_with_weight(&machine->scratch, &graph, vertex,
                             expect_integer(machine, arguments[2], "a weight"));
}

BUILTIN(delete) {
    GraphView graph = expect_graph(machine, arguments[0], "the first argument of delete");
    List one = {.length = 1, .items = &arguments[1]};
    const List *names = is_one_vertex(&graph, arguments[1]) ? &one : arguments[1].list;
    int64_t *vertices = ARENA_ARRAY(&machine->scratch, int64_t, names->length);
    context_spend(machine->context, names->length / 2);
    for (int64_t i = 0; i < names->length; i++) {
        vertices[i] = expect_vertex(machine, &graph, list_item(names, i));
    }
    return graph_delete(&machine->scratch, &graph, vertices, names->length);
}

static Value cut_edges(Machine *machine, const GraphView *graph, const List *edges) {
    int64_t *arcs = arena_alloc(&machine->scratch, (uint64_t)edges->length, 2 * sizeof *arcs);
    int64_t count = 0;
    for (int64_t i = 0; i < edges->length; i++) {
        context_spend(machine->context, 1);
        Edge edge = expect_edge(machine, graph, list_item(edges, i));
        arcs[count++] = graph_find_arc(graph, edge.from, edge.to);
        if (!graph->is_directed) {
            arcs[count++] = graph_find_arc(graph, edge.to, edge.from);
        }
    }
    return graph_cut(&machine->scratch, graph, arcs, count);
}

BUILTIN(cut) {
    GraphView graph = expect_graph(machine, arguments[0], "the first argument of cut");
    Value given = arguments[1];
    bool is_one = given.type != VALUE_LIST ||
                  (given.list->length > 0 && is_one_vertex(&graph, list_item(given.list, 0)));
    return cut_edges(machine, &graph, is_one ? &(List){.length = 1, .items = &given} : given.list);
}

BUILTIN(contract) {
    GraphView graph = expect_graph(machine, arguments[0], "the first argument of contract");
    Edge edge = expect_edge(machine, &graph, arguments[1]);
    if (edge.from == edge.to) {
        return cut_edges(machine, &graph, &(List){.length = 1, .items = &arguments[1]});
    }
    int64_t weight = 0;
    if (__builtin_add_overflow(graph_weight(&graph, edge.from), graph_weight(&graph, edge.to),
                               &weight)) {
        fail_overflow(machine->context, "the sum of the two weights");
    }
    return graph_contract(&machine->scratch, &graph, edge.from, edge.to, weight);
}

BUILTIN(any_pieces) {
    if (arguments[0].type == VALUE_BOARD) {
        return builtin_pieces(machine, arguments, count);
    }
    if (arguments[0].type != VALUE_GRAPH) {
        fail(machine->context, "make one with board(...) or graph(...)",
             "the argument of pieces must be a board or a graph, not %s",
             value_type_name(arguments[0]));
    }
    if (count > 1) {
        fail(machine->context, "write pieces(g)", "pieces of a graph takes no other argument");
    }
    return graph_pieces(&machine->scratch, arguments[0]);
}
