/* Adjacency matrices. Any entry but 0 is an edge. */
#include <string.h>

#include "runtime/formats/graphs/parts.h"

typedef struct {
    Rows body;
    size_t order;
    bool is_packed;     /* each row is one word of bits */
    bool has_row_names; /* in the first column */
    const Word *names;  /* of the columns, or NULL */
} Square;

static bool is_packed_row(const GraphFile *file, const Square *square, WordRow row) {
    Word word = row.count == 1 ? row_word(&square->body, row, 0) : (Word){0};
    return word.end - word.start == square->order &&
           strspn(file->source->text + word.start, "01") == square->order;
}

static bool row_fits(const GraphFile *file, const Square *square, WordRow row) {
    if (square->is_packed) {
        return is_packed_row(file, square, row);
    }
    for (size_t i = square->has_row_names; i < row.count; i++) {
        if (row_word(&square->body, row, i).sort == WORD_NAME) {
            return false;
        }
    }
    return row.count == square->order + square->has_row_names && !row.has_data && !row.has_sign;
}

static bool is_same_word(const GraphFile *file, Word a, Word b) {
    const char *text = file->source->text;
    return a.end - a.start == b.end - b.start &&
           memcmp(text + a.start, text + b.start, a.end - a.start) == 0;
}

/* The first row that does not belong, or NULL. */
static const WordRow *misfit(const GraphFile *file, const Square *square) {
    for (size_t i = 0; i < square->order; i++) {
        const WordRow *row = &square->body.rows.items[i];
        if (!row_fits(file, square, *row) ||
            (square->has_row_names &&
             !is_same_word(file, square->names[i], row_word(&square->body, *row, 0)))) {
            return row;
        }
    }
    return NULL;
}

static Square bare_square(const GraphFile *file, Rows body) {
    Square square = {body, .order = body.rows.count};
    square.is_packed = square.order > 1 && is_packed_row(file, &square, body.rows.items[0]);
    return square;
}

/* The first row may be a count, or the names of the columns, perhaps after a corner's. */
static Square square_of(const GraphFile *file, const Rows *rows) {
    Square whole = bare_square(file, *rows);
    if (whole.order < 2 || rows->rows.items[0].count == 0 || misfit(file, &whole) == NULL) {
        return whole;
    }
    WordRow top = rows->rows.items[0];
    Word last = row_word(rows, top, top.count - 1);
    Square rest = bare_square(file, rows_after(*rows, 1));
    if (top.count == 1 && last.sort == WORD_WHOLE && last.number == (int64_t)rest.order) {
        return rest;
    }
    rest.has_row_names = !rest.is_packed && rest.body.rows.items[0].count == rest.order + 1;
    bool has_corner = top.count > rest.order && row_word(rows, top, 0).sort == WORD_NAME;
    bool names_columns = rest.has_row_names ? top.count == rest.order + has_corner
                                            : top.count == rest.order && last.sort == WORD_NAME;
    rest.names = names_columns ? &rows->words.items[top.first + top.count - rest.order] : NULL;
    return names_columns ? rest : whole;
}

static Word entry(const GraphFile *file, const Square *square, size_t from, size_t to) {
    WordRow row = square->body.rows.items[from];
    if (!square->is_packed) {
        return row_word(&square->body, row, to + square->has_row_names);
    }
    char bit = file->source->text[row_word(&square->body, row, 0).start + to];
    return (Word){.number = bit - '0', .sort = WORD_WHOLE};
}

MatrixSort rows_as_matrix(const GraphFile *file, const Rows *rows) {
    Square square = square_of(file, rows);
    if (square.order == 0 || misfit(file, &square) != NULL) {
        return MATRIX_NONE;
    }
    bool is_bits = true;
    bool is_like_graph = true; /* symmetric, and without loops */
    for (size_t from = 0; from < square.order; from++) {
        context_spend(pool_context(file->pool), (int64_t)square.order);
        for (size_t to = 0; to < square.order; to++) {
            Word word = entry(file, &square, from, to);
            is_bits &= word.sort == WORD_WHOLE && (uint64_t)word.number <= 1;
            is_like_graph &=
                word.number == (from == to ? 0 : entry(file, &square, to, from).number);
        }
    }
    return is_bits ? MATRIX_OF_BITS : is_like_graph ? MATRIX_OF_WEIGHTS : MATRIX_NONE;
}

/* A triangle may be half of a symmetric matrix, or all of a graph without cycles. */
static void settle_direction(GraphFile *file, const Rows *rows, int ways) {
    Direction expected = ways == 3 ? DIRECTION_ONE_WAY : expected_direction(file);
    if (ways != 0 && expected == DIRECTION_UNSAID && file->request.is_sure) {
        const char *path = file->request.path;
        FAIL_IN(file, rows->rows.items[0].span,
                pool_printf(file->pool, "write @undirected:%s or @directed:%s", path, path),
                "this matrix is a triangle: its entries may be edges, or one-way arcs");
    }
    pair_links(file, expected);
}

void read_matrix(GraphFile *file, const Rows *rows) {
    Square square = square_of(file, rows);
    const WordRow *bad = misfit(file, &square);
    if (bad != NULL) {
        FAIL_IN(file, bad->span, "mend it, or look for a missing or an extra row",
                "this matrix has %zu rows, so each must be %zu numbers", square.order,
                square.order);
    }
    for (size_t v = 0; v < square.order; v++) {
        if (square.names == NULL) {
            vertex_numbered(file, (int64_t)v);
        } else if (vertex_of_word(file, square.names[v]) != v) {
            FAIL_IN(file, word_span(file, square.names[v]), "give each vertex a name of its own",
                    "two columns have this name");
        }
    }
    int ways = 0; /* a bit for the entries above the diagonal, and one for those below */
    for (uint32_t from = 0; from < square.order; from++) {
        context_spend(pool_context(file->pool), (int64_t)square.order);
        for (uint32_t to = 0; to < square.order; to++) {
            Word word = entry(file, &square, from, to);
            if (word.number != 0 || word.sort == WORD_FRACTION) {
                add_link(file, from, to);
                ways |= (from < to) | (from > to) << 1;
            }
        }
    }
    settle_direction(file, rows, ways);
}
