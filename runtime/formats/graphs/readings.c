/* Reads rows whose meaning is known. */
#include <inttypes.h>

#include "runtime/formats/graphs/parts.h"

static void read_edges(GraphFile *file, const Rows *rows) {
    for (size_t i = 0; i < rows->rows.count; i++) {
        WordRow row = rows->rows.items[i];
        if (row.count == 0) {
            FAIL_IN(file, row.span, "write an edge as [0, 1], and a lone vertex as [2]",
                    "this edge has no ends");
        }
        uint32_t from = vertex_of_word(file, row_word(rows, row, 0));
        if (row.count > 1) {
            add_link(file, from, vertex_of_word(file, row_word(rows, row, 1)));
        }
    }
    file->is_directed = expected_direction(file) == DIRECTION_ONE_WAY;
}

static void read_adjacency(GraphFile *file, const Rows *rows) {
    for (size_t i = 0; i < rows->rows.count; i++) {
        WordRow row = rows->rows.items[i];
        if (row.count == 0) {
            FAIL_IN(file, row.span, "begin each list with its vertex", "this list is empty");
        }
        vertex_of_word(file, row_word(rows, row, 0));
    }
    for (size_t i = 0; i < rows->rows.count; i++) {
        WordRow row = rows->rows.items[i];
        uint32_t from = vertex_of_word(file, row_word(rows, row, 0));
        for (size_t j = 1; j < row.count; j++) {
            add_link(file, from, vertex_of_word(file, row_word(rows, row, j)));
        }
    }
    pair_links(file, rows->has_arrows ? DIRECTION_ONE_WAY : expected_direction(file));
}

/* Adds the vertices, numbered from 1 if the last of those is mentioned, or else from 0. */
static int64_t add_vertices(GraphFile *file, const Rows *rows, int64_t order) {
    int64_t origin = 0;
    for (size_t i = 0; i < rows->rows.count; i++) {
        for (size_t j = 0; j < rows->rows.items[i].count; j++) {
            origin |= row_word(rows, rows->rows.items[i], j).number == order;
        }
    }
    for (int64_t v = 0; v < order; v++) {
        vertex_numbered(file, origin + v);
    }
    return origin;
}

static uint32_t vertex_in_range(const GraphFile *file, Word word, int64_t origin) {
    int64_t last = origin + (int64_t)graph_file_order(file) - 1;
    if (word.sort != WORD_WHOLE || word.number < origin || word.number > last) {
        FAIL_IN(file, word_span(file, word), "mend it, or check that the file is whole",
                "the vertices of this graph are the numbers from %" PRId64 " to %" PRId64, origin,
                last);
    }
    return (uint32_t)(word.number - origin);
}

static void read_neighbours(GraphFile *file, const Rows *rows) {
    int64_t origin = add_vertices(file, rows, (int64_t)rows->rows.count);
    for (uint32_t from = 0; from < rows->rows.count; from++) {
        WordRow row = rows->rows.items[from];
        for (size_t j = 0; j < row.count; j++) {
            add_link(file, from, vertex_in_range(file, row_word(rows, row, j), origin));
        }
    }
    pair_links(file, expected_direction(file));
}

static void read_counted(GraphFile *file, const Rows *all) {
    WordRow top = all->rows.items[0];
    Word order = top.count == 2 ? row_word(all, top, 0) : (Word){0};
    if (order.sort != WORD_WHOLE || order.number < 0 || order.number > INT32_MAX) {
        FAIL_IN(file, top.span, "write them like `5 4`",
                "expected the numbers of vertices and of edges here");
    }
    Rows rows = rows_after(*all, 1);
    int64_t origin = add_vertices(file, &rows, order.number);
    for (size_t i = 0; i < rows.rows.count; i++) {
        WordRow row = rows.rows.items[i];
        if (row.count % 2 != 0) {
            FAIL_IN(file, row.span, "give each edge two ends", "this row ends in half an edge");
        }
        for (size_t j = 0; j < row.count; j += 2) {
            uint32_t from = vertex_in_range(file, row_word(&rows, row, j), origin);
            add_link(file, from, vertex_in_range(file, row_word(&rows, row, j + 1), origin));
        }
    }
    if (row_word(all, top, 1).number != (int64_t)file->links.count) {
        FAIL_IN(file, word_span(file, row_word(all, top, 1)),
                "check that the file is whole, or mend the count",
                "this is the number of edges, but the file has %zu", file->links.count);
    }
    file->is_directed = expected_direction(file) == DIRECTION_ONE_WAY;
}

void read_rows_as(GraphFile *file, const Rows *rows, Reading reading) {
    static void (*const readers[])(GraphFile *, const Rows *) = {
        [READING_EDGES] = read_edges,           [READING_ADJACENCY] = read_adjacency,
        [READING_NEIGHBOURS] = read_neighbours, [READING_MATRIX] = read_matrix,
        [READING_COUNTED] = read_counted,
    };
    if (rows->rows.count > 0) {
        readers[reading](file, rows);
    }
}
