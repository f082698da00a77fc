#include "runtime/solve/statements/sample_figures.h"

#include "runtime/base/integers.h"
#include "runtime/value/board/board.h"
#include "runtime/value/graph/graph_value.h"

enum { SIDE = 16, MOST_VERTICES = 8, HEAVIEST = 3 };

static Value rectangle_at(Arena *arena, BoardBounds at) {
    BoardDraft draft = board_draft(arena, at.top + at.height, at.left + at.width);
    for (int64_t i = 0; i < at.height * at.width; i++) {
        board_draft_add(draft, at.top + i / at.width, at.left + i % at.width);
    }
    return board_finish(draft);
}

/* The cells of a walk that starts near the corner, and now and then jumps. */
static Value random_walk(Arena *arena, uint64_t *random, int64_t steps) {
    BoardDraft draft = board_draft(arena, SIDE, SIDE);
    int64_t at[2] = {0, 0};
    for (int64_t i = 0; i < steps; i++) {
        if (i == 0 || sample_below(random, 8) == 0) {
            at[0] = sample_below(random, 3);
            at[1] = sample_below(random, 3);
        } else {
            int64_t *moved = &at[sample_below(random, 2)];
            *moved =
                smaller(SIDE - 1, *moved + (*moved > 0 && sample_below(random, 3) == 0 ? -1 : 1));
        }
        board_draft_add(draft, at[0], at[1]);
    }
    return board_finish(draft);
}

Value sample_board(Arena *arena, uint64_t *random, int64_t size, const Figure *other) {
    int64_t cells = smaller(size, 3 + bit_length((uint64_t)size));
    int64_t height = 1 + sample_below(random, smaller(cells + 1, 4));
    Value board = sample_below(random, 4) == 0
                      ? rectangle_at(arena, (BoardBounds){0, 0, height, cells / height})
                      : random_walk(arena, random, cells);
    int64_t relation = other != NULL ? sample_below(random, 3) : 0;
    return relation == 0 ? board
                         : board_combine(arena, relation == 1 ? BOARD_AND : BOARD_MINUS,
                                         board_of(board.figure), board_of(other));
}

Value sample_graph(Arena *arena, uint64_t *random, int64_t size, const Figure *model) {
    GraphView like = model != NULL ? graph_of(model) : (GraphView){0};
    int64_t order = smaller(bit_length((uint64_t)size), MOST_VERTICES);
    int64_t sparseness = 1 + sample_below(random, order + 1);
    int64_t ends[MOST_VERTICES * MOST_VERTICES] = {0};
    int64_t count = 0;
    for (int64_t v = 1; v < order; v++) {
        int64_t parent = sample_below(random, v + 1); /* so that most are connected */
        for (int64_t u = 0; u < v; u++) {
            if (u == parent || sample_below(random, sparseness) == 0) {
                int64_t turn = sample_below(random, 2);
                ends[count + turn] = u;
                ends[count + 1 - turn] = v;
                count += 2;
            }
        }
    }
    Value graph = graph_from_pairs(arena, order, ends, count / 2, like.is_directed);
    for (int64_t v = 0; like.weights != NULL && v < order; v++) {
        GraphView view = graph_of(graph.figure);
        graph = graph_with_weight(arena, &view, v, sample_below(random, HEAVIEST + 1));
    }
    return graph;
}

static Value part_of_board(Arena *arena, uint64_t choice, Board board, int64_t most) {
    BoardBounds window = {.height = 1 + sample_below(&choice, most / 3 + 1)};
    window.width = larger(1, most / window.height);
    if (sample_below(&choice, 2) == 0) {
        BoardBounds bounds = board_bounds(board);
        window.top =
            bounds.top + sample_below(&choice, larger(1, bounds.height - window.height + 1));
        window.left =
            bounds.left + sample_below(&choice, larger(1, bounds.width - window.width + 1));
    }
    return board_combine(arena, BOARD_AND, board_of(rectangle_at(arena, window).figure), board);
}

/* The vertices nearest to one, which is often the first, since rules may treat that as a root. */
static Value part_of_graph(Arena *arena, uint64_t choice, GraphView graph, int64_t most) {
    int64_t *vertices = ARENA_ARRAY(arena, int64_t, graph.order);
    int64_t *is_kept = ARENA_ARRAY(arena, int64_t, graph.order); /* an arena has only words */
    int64_t root = sample_below(&choice, 2) == 0 ? 0 : sample_below(&choice, graph.order);
    for (int64_t v = 0; v < graph.order; v++) {
        is_kept[v] = v == root;
    }
    vertices[0] = root;
    for (int64_t done = 0, count = 1; done < count; done++) {
        int64_t from = vertices[done];
        for (int64_t i = graph.first[from]; i < graph.first[from + 1] && count < most; i++) {
            if (!is_kept[graph.targets[i]]) {
                is_kept[vertices[count++] = graph.targets[i]] = true;
            }
        }
    }
    int64_t count = 0;
    for (int64_t v = 0; v < graph.order; v++) {
        vertices[count] = v;
        count += !is_kept[v];
    }
    return graph_delete(arena, &graph, vertices, count);
}

Value sample_part(Arena *arena, uint64_t choice, Value figure, int64_t most) {
    if (figure_sort(figure)->size(figure.figure) == 0) {
        return figure;
    }
    return figure.type == VALUE_BOARD ? part_of_board(arena, choice, board_of(figure.figure), most)
                                      : part_of_graph(arena, choice, graph_of(figure.figure), most);
}
