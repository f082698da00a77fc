/* Drawings for programs. Rows, columns, parts and pictures count from 0. */
#include "runtime/report/json.h"

#include <inttypes.h>

#include "runtime/report/drawing/drawing.h"
#include "runtime/value/graph/graph_value.h"

/* Starts an array that is a member or, without a key, an item. */
static void open_array(Output *output, const char *key) {
    if (key != NULL) {
        json_key(output, key);
    } else {
        json_item(output);
    }
    output_byte(output, '[');
}

static void add_number(Output *output, int64_t number) {
    json_item(output);
    text_add_integer(&output->text, number);
}

/* Grids. */

static void add_cell(Output *output, Patch patch, BoardCell cell) {
    const char *mark = sketch_mark(patch.sketch, cell.row, cell.column);
    context_spend(pool_context(output->text.pool), 4);
    if (mark == NULL) {
        return;
    }
    open_array(output, NULL);
    OUTPUT_PRINTF(output, "%" PRId64 ", %" PRId64 ", ", cell.row, cell.column);
    json_quoted(output, mark);
    if (patch.part != NO_PART) {
        add_number(output, patch.part);
    } else {
        output_add(output, ", null");
    }
    output_byte(output, ']');
}

static void add_cells(Output *output, Patch patch) {
    const Sketch *sketch = patch.sketch;
    if (sketch->type == SKETCH_TEXT) {
        for (int64_t i = 0; i < sketch->height * sketch->width; i++) {
            add_cell(output, patch, (BoardCell){i / sketch->width, i % sketch->width});
        }
        return;
    }
    Board board = board_of(sketch->figure.figure);
    for (BoardCell cell = BEFORE_FIRST_CELL; board_next_cell(board, &cell);) {
        add_cell(output, patch, cell);
    }
}

static void add_grid(Output *output, const Picture *picture) {
    json_integer_member(output, "height", picture->height);
    json_integer_member(output, "width", picture->width);
    open_array(output, "cells");
    for (size_t i = 0; i < picture->patches.count; i++) {
        add_cells(output, picture->patches.items[i]);
    }
    output_byte(output, ']');
    json_key(output, "legend");
    output_byte(output, '{');
    const Sketch *first = picture->patches.count > 0 ? picture->patches.items[0].sketch : NULL;
    for (int64_t i = 0; first != NULL && first->names != NULL && i < first->board_count; i++) {
        json_string_member(output, first->names[i], sketch_board_mark(first, i));
    }
    output_byte(output, '}');
}

/* Graphs. */

static void add_item(Output *output, Store *store, Value value) {
    json_item(output);
    json_spelt_value(output, store, value);
}

static void add_graph(Output *output, Store *store, const Picture *picture) {
    GraphView graph = {0};
    if (picture->patches.count > 0) {
        graph = graph_of(picture->patches.items[0].sketch->figure.figure);
    }
    Arena arena = arena_new(output->text.pool);
    Value *names = ARENA_ARRAY(&arena, Value, graph.order);
    json_truth_member(output, "directed", graph.is_directed);
    open_array(output, "vertices");
    for (int64_t vertex = 0; vertex < graph.order; vertex++) {
        names[vertex] = graph_name(&arena, &graph, vertex);
        add_item(output, store, names[vertex]);
    }
    output_byte(output, ']');
    open_array(output, "weights");
    for (int64_t vertex = 0; vertex < graph.order; vertex++) {
        add_number(output, graph_weight(&graph, vertex));
    }
    output_byte(output, ']');
    open_array(output, "edges");
    for (int64_t from = 0; from < graph.order; from++) {
        for (int64_t arc = graph.first[from]; arc < graph.first[from + 1]; arc++) {
            if (graph_arc_is_edge(&graph, from, graph.targets[arc])) {
                add_item(output, store,
                         value_list(&arena, (Value[]){names[from], names[graph.targets[arc]]}, 2));
            }
        }
    }
    output_byte(output, ']');
    arena_free(&arena);
}

void report_drawing_json(Output *output, const Drawing *drawing) {
    static const char *const types[] = {
        [SKETCH_BOARD] = "board", [SKETCH_TEXT] = "text", [SKETCH_GRAPH] = "graph"};
    if (drawing->pictures.count == 0) {
        return;
    }
    open_array(output, "drawing");
    for (size_t i = 0; i < drawing->pictures.count; i++) {
        const Picture *picture = &drawing->pictures.items[i];
        json_item(output);
        output_byte(output, '{');
        json_string_member(output, "type", types[picture->type]);
        open_array(output, "parts");
        for (size_t j = 0; j < picture->patches.count; j++) {
            if (picture->patches.items[j].part != NO_PART) {
                add_number(output, picture->patches.items[j].part);
            }
        }
        output_byte(output, ']');
        if (picture->type == SKETCH_GRAPH) {
            add_graph(output, drawing->gallery->store, picture);
        } else {
            add_grid(output, picture);
        }
        output_byte(output, '}');
    }
    output_byte(output, ']');
}

/* Moves. */

static void add_board(Output *output, const char *key, Value board) {
    open_array(output, key);
    for (BoardCell cell = BEFORE_FIRST_CELL; board_next_cell(board_of(board.figure), &cell);) {
        context_spend(pool_context(output->text.pool), 4);
        json_item(output);
        OUTPUT_PRINTF(output, "[%" PRId64 ", %" PRId64 "]", cell.row, cell.column);
    }
    output_byte(output, ']');
}

void report_touch_json(Output *output, const Drawing *drawing, const Touch *touch) {
    int64_t picture = touch != NULL ? drawing_picture_of(drawing, touch->part) : -1;
    if (picture < 0) {
        return;
    }
    json_key(output, "touches");
    output_byte(output, '{');
    json_integer_member(output, "picture", picture);
    if (touch->type == SKETCH_GRAPH) {
        json_key(output, "vertices");
        json_spelt_value(output, drawing->gallery->store, touch->vertices);
        json_key(output, "edges");
        json_spelt_value(output, drawing->gallery->store, touch->edges);
    } else {
        add_board(output, "cells", touch->cells);
        add_board(output, "chosen", touch->chosen);
    }
    output_byte(output, '}');
}

void report_move_touch_json(Output *output, const Drawing *drawing, const Move *move) {
    if (drawing->pictures.count > 0) {
        Pool *pool = pool_new(output->text.pool);
        report_touch_json(output, drawing, touch_of(pool, drawing->gallery, drawing->game, move));
        pool_free(pool);
    }
}
