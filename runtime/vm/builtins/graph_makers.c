/* Built-ins that make graphs: from lists, from boards, and the usual families. */
#include <string.h>

#include "runtime/position/print.h"
#include "runtime/value/graph/word.h"
#include "runtime/vm/builtins/groups.h"

static const char HOW_TO_WRITE[] = "write edges as [[0, 1], [1, 2]] or [[\"a\", \"b\"]], and a "
                                   "vertex that is on no edge as [3]";

static Value expect_name(Machine *machine, Value name) {
    context_spend(machine->context, 1);
    if (name.type != VALUE_INTEGER && (name.type != VALUE_LIST || !print_is_legible(name.list))) {
        fail(machine->context, HOW_TO_WRITE, "a vertex must be a number or a text, not %s",
             value_string(machine->pool, machine->store, name, PRINT_BRIEF));
    }
    return name;
}

static const int64_t *read_weights(Machine *machine, Value given, int64_t count, int64_t room) {
    const List *list = expect_list(machine, given, "the weights");
    if (list->length != count) {
        fail(machine->context, "give one weight for each vertex in the second argument",
             "the vertices and the weights differ in length: %lld and %lld", (long long)count,
             (long long)list->length);
    }
    int64_t *weights = ARENA_ARRAY(&machine->scratch, int64_t, room + count);
    for (int64_t i = 0; i < room + count; i++) {
        weights[i] = i < room ? 0 : expect_integer(machine, list_item(list, i - room), "a weight");
    }
    return weights;
}

static Value from_lists(Machine *machine, const Value *arguments, int count, bool is_directed) {
    const List *edges = expect_list(machine, arguments[0], "the edges");
    const List *more = count > 1 ? expect_list(machine, arguments[1], "the vertices") : &(List){0};
    Value *ends = arena_alloc(&machine->scratch, (uint64_t)edges->length, 2 * sizeof(Value));
    Value *vertices =
        ARENA_ARRAY(&machine->scratch, Value, (uint64_t)edges->length + (uint64_t)more->length);
    GraphParts parts = {is_directed, ends, .vertices = vertices};
    for (int64_t i = 0; i < edges->length; i++) {
        Value edge = list_item(edges, i);
        if (edge.type != VALUE_LIST || edge.list->length < 1 || edge.list->length > 2 ||
            edge.list->is_text) {
            fail(machine->context, HOW_TO_WRITE, "edge number %lld is not a list of two vertices",
                 (long long)i + 1);
        }
        Value *to = edge.list->length == 1 ? &vertices[parts.vertex_count++]
                                           : &ends[2 * parts.edge_count++];
        for (int64_t j = 0; j < edge.list->length; j++) {
            to[j] = expect_name(machine, list_item(edge.list, j));
        }
    }
    if (count > 2) {
        parts.weights = read_weights(machine, arguments[2], more->length, parts.vertex_count);
    }
    for (int64_t i = 0; i < more->length; i++) {
        vertices[parts.vertex_count++] = expect_name(machine, list_item(more, i));
    }
    return graph_build(&machine->scratch, parts);
}

/* The edges of a graph whose vertices are 0, 1, 2... */
typedef struct {
    Machine *machine;
    int64_t *ends;
    int64_t order, count;
} Sketch;

/* A size that overflows is too large for the memory, and fails as that. */
static int64_t product(int64_t a, int64_t b) {
    int64_t result = 0;
    return __builtin_mul_overflow(a, b, &result) ? INT64_MAX : result;
}

static Sketch sketch_new(Machine *machine, uint64_t order, int64_t most_edges) {
    size_t mark = arena_mark(&machine->scratch);
    arena_alloc(&machine->scratch, order, sizeof(int64_t));
    arena_release(&machine->scratch, mark);
    return (Sketch){machine, arena_alloc(&machine->scratch, (uint64_t)most_edges, 16),
                    (int64_t)order, 0};
}

static void join(Sketch *sketch, int64_t from, int64_t to) {
    context_spend(sketch->machine->context, 1);
    sketch->ends[2 * sketch->count] = from;
    sketch->ends[2 * sketch->count++ + 1] = to;
}

static Value finish(const Sketch *sketch) {
    return graph_from_pairs(&sketch->machine->scratch, sketch->order, sketch->ends, sketch->count,
                            false);
}

/* The cells are numbered row by row. */
static Value from_board(Machine *machine, Board board) {
    Sketch sketch = sketch_new(machine, (uint64_t)board_count(board), 2 * board_count(board));
    int64_t *latest = ARENA_ARRAY(&machine->scratch, int64_t, 64 * board.stride); /* by column */
    int64_t v = 0;
    for (BoardCell cell = BEFORE_FIRST_CELL; board_next_cell(board, &cell); v++) {
        if (board_has(board, cell.row, cell.column - 1)) {
            join(&sketch, v - 1, v);
        }
        if (board_has(board, cell.row - 1, cell.column)) {
            join(&sketch, latest[cell.column], v);
        }
        latest[cell.column] = v;
    }
    return finish(&sketch);
}

BUILTIN(graph) {
    if (count == 1 && value_is_figure(arguments[0])) {
        return arguments[0].type == VALUE_GRAPH
                   ? arguments[0]
                   : from_board(machine, board_of(arguments[0].figure));
    }
    const List *text = arguments[0].type == VALUE_LIST ? arguments[0].list : NULL;
    if (count == 1 && text != NULL && text->is_text && text->length > 0) {
        const char *word = graph_word_of_text(&machine->scratch, text);
        return graph_from_word(&machine->scratch, word, strlen(word), NO_SPAN);
    }
    return from_lists(machine, arguments, count, false);
}

BUILTIN(digraph) {
    if (count == 1 && arguments[0].type == VALUE_GRAPH) {
        GraphView graph = graph_of(arguments[0].figure);
        graph.is_directed = true;
        return graph_pack(&machine->scratch, &graph);
    }
    return from_lists(machine, arguments, count, true);
}

static int64_t expect_order(Machine *machine, Value value) {
    return expect_natural(machine, value, "the number of vertices");
}

static Value make_grid(Machine *machine, int64_t height, int64_t width) {
    int64_t order = product(height, width);
    Sketch sketch = sketch_new(machine, (uint64_t)order, product(order, 2));
    for (int64_t v = 0; v < order; v++) {
        if (v % width > 0) {
            join(&sketch, v - 1, v);
        }
        if (v >= width) {
            join(&sketch, v - width, v);
        }
    }
    return finish(&sketch);
}

BUILTIN(grid) {
    return make_grid(machine, expect_natural(machine, arguments[0], "the number of rows"),
                     expect_natural(machine, arguments[1], "the number of columns"));
}

BUILTIN(path) {
    return make_grid(machine, 1, expect_order(machine, arguments[0]));
}

BUILTIN(cycle) {
    int64_t order = expect_order(machine, arguments[0]);
    Sketch sketch = sketch_new(machine, (uint64_t)order, order);
    for (int64_t v = 0; v < order; v++) {
        join(&sketch, v, (v + 1) % order);
    }
    return finish(&sketch);
}

static Value make_bipartite(Machine *machine, int64_t left, int64_t right) {
    Sketch sketch = sketch_new(machine, (uint64_t)left + (uint64_t)right, product(left, right));
    for (int64_t i = 0; i < left * right; i++) {
        join(&sketch, i / right, left + i % right);
    }
    return finish(&sketch);
}

BUILTIN(complete) {
    int64_t order = expect_order(machine, arguments[0]);
    if (count == 2) {
        return make_bipartite(machine, order, expect_order(machine, arguments[1]));
    }
    Sketch sketch = sketch_new(machine, (uint64_t)order, product(order, order) / 2);
    for (int64_t v = 0; v < order; v++) {
        for (int64_t u = 0; u < v; u++) {
            join(&sketch, u, v);
        }
    }
    return finish(&sketch);
}

BUILTIN(star) {
    return make_bipartite(machine, 1,
                          expect_natural(machine, arguments[0], "the number of leaves"));
}

BUILTIN(wheel) {
    int64_t spokes = expect_natural(machine, arguments[0], "the number of spokes");
    Sketch sketch = sketch_new(machine, (uint64_t)spokes + 1, product(spokes, 2));
    for (int64_t v = 1; v <= spokes; v++) {
        join(&sketch, 0, v);
        join(&sketch, v, v % spokes + 1);
    }
    return finish(&sketch);
}

BUILTIN(hypercube) {
    int64_t dimensions = expect_natural(machine, arguments[0], "the number of dimensions");
    int64_t order = dimensions < 63 ? INT64_C(1) << dimensions : INT64_MAX;
    Sketch sketch = sketch_new(machine, (uint64_t)order, product(order / 2, dimensions));
    for (int64_t v = 0; v < order; v++) {
        for (int64_t bits = v; bits != 0; bits &= bits - 1) {
            join(&sketch, v - (bits & -bits), v);
        }
    }
    return finish(&sketch);
}

BUILTIN(petersen) {
    int64_t ring = expect_natural(machine, arguments[0], "the length of the ring");
    int64_t step = expect_natural(machine, arguments[1], "the step");
    Sketch sketch = sketch_new(machine, 2 * (uint64_t)ring, product(ring, 3));
    for (int64_t v = 0; v < ring; v++) {
        join(&sketch, v, (v + 1) % ring);
        join(&sketch, v, ring + v);
        join(&sketch, ring + v, ring + (v + step % ring) % ring);
    }
    return finish(&sketch);
}
