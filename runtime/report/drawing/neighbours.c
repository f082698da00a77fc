/* Graphs for a terminal: a line for each vertex. */
#include <inttypes.h>

#include "runtime/report/drawing/tile.h"
#include "runtime/value/graph/graph_value.h"

enum { MOST_VERTICES = 60, MOST_NEIGHBOURS = 16, LINES_IN_COLUMN = 10 };

static void add_name(Text *text, const GraphView *graph, int64_t vertex) {
    Arena arena = arena_new(text->pool);
    Value name = graph_name(&arena, graph, vertex);
    if (name.type == VALUE_INTEGER) {
        text_add_integer(text, name.integer);
    } else {
        print_characters(text, name.list);
    }
    arena_free(&arena);
}

/* "3 (7): 0 4", with the weight in brackets. */
static const char *line_of(Pool *pool, const GraphView *graph, int64_t vertex) {
    Text line = text_new(pool);
    add_name(&line, graph, vertex);
    if (graph->weights != NULL) {
        text_printf(&line, " (%" PRId64 ")", graph->weights[vertex]);
    }
    text_add(&line, graph->is_directed ? " →" : ":");
    int64_t count = graph->first[vertex + 1] - graph->first[vertex];
    for (int64_t i = 0; i < count && i < MOST_NEIGHBOURS; i++) {
        text_add(&line, " ");
        add_name(&line, graph, graph->targets[graph->first[vertex] + i]);
    }
    text_add(&line, count > MOST_NEIGHBOURS ? " …" : "");
    return text_string(&line);
}

bool report_neighbours(Output *output, const Drawing *drawing) {
    Pool *pool = pool_new(output->text.pool);
    Tiles tiles = {0};
    int64_t total = 0;
    for (size_t i = 0; i < drawing->pictures.count; i++) {
        const Picture *picture = &drawing->pictures.items[i];
        if (picture->type != SKETCH_GRAPH || picture->patches.count == 0) {
            continue;
        }
        GraphView graph = graph_of(picture->patches.items[0].sketch->figure.figure);
        for (int64_t vertex = 0; vertex < graph.order && total + vertex < MOST_VERTICES; vertex++) {
            if (vertex % LINES_IN_COLUMN == 0) {
                VEC_PUSH(pool, &tiles, (Tile){.pool = pool});
            }
            tile_add_line(&tiles.items[tiles.count - 1], line_of(pool, &graph, vertex));
        }
        total += graph.order;
    }
    output_add(output, total > 0 ? "\n" : "");
    tiles_write(output, tiles, PAGE_INDENT);
    if (total > MOST_VERTICES) {
        OUTPUT_PRINTF(output, "  (cut: there are %" PRId64 " vertices)\n", total);
    }
    pool_free(pool);
    return total > 0;
}
