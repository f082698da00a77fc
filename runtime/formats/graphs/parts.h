/* What the readers of graphs share. */
#ifndef GRUNDY_FORMATS_GRAPHS_PARTS_H
#define GRUNDY_FORMATS_GRAPHS_PARTS_H

#include "runtime/formats/graphs/graph_file.h"

/* A name or a number. */
typedef struct {
    uint32_t start, end; /* in the source, with any quotes */
    int64_t number;
    enum { WORD_NAME, WORD_WHOLE, WORD_FRACTION } sort;
} Word;

Word word_at(const GraphFile *file, size_t start, size_t end);

static inline Span word_span(const GraphFile *file, Word word) {
    return (Span){file->source, word.start, word.end};
}

/* Whether it is one of these, which spaces part. Case and quotes do not count. */
bool word_is(const GraphFile *file, Word word, const char *choices);

/* Where the quotes, or the brackets, that open at `start` end. Fails if they do not. */
size_t end_of_quotes(const GraphFile *file, size_t start);
size_t end_of_brackets(const GraphFile *file, size_t start);

/* Passes over spaces, line breaks, and comments as Python and C write them. */
size_t end_of_blanks(const GraphFile *file, size_t start);

/* These add the vertex if it is new. The first frees the text. */
uint32_t vertex_of_text(GraphFile *file, Text *name);
uint32_t vertex_named(GraphFile *file, Word word);
/* Here a number is the same vertex however it is spelled. */
uint32_t vertex_of_word(GraphFile *file, Word word);

/* For a format that may give an edge from both its ends. If it does so for all, they are edges; if
 * for some, they are arcs; if for none, they are whatever `otherwise` says. */
void pair_links(GraphFile *file, Direction otherwise);

#define FAIL_IN(file, span, ...) fail_at(pool_context((file)->pool), span, __VA_ARGS__)

typedef struct {
    size_t first, count; /* of its words */
    Span span;
    bool has_sign; /* after its first word: `0: 1 2`, `0 -- 1`, `0 -> 1` */
    bool has_data; /* after its words: `0 1 {}` */
} WordRow;

/* Lines of words, or the lists in a list. */
typedef struct {
    VEC(Word) words;
    VEC(WordRow) rows;
    bool in_brackets, has_arrows;
    bool is_listg; /* they stood under nauty's `Graph 1, order 5.` */
} Rows;

static inline Word row_word(const Rows *rows, WordRow row, size_t index) {
    return rows->words.items[row.first + index];
}

static inline Rows rows_after(Rows rows, size_t count) {
    rows.rows.items += count;
    rows.rows.count -= count;
    return rows;
}

/* Without those that are blank or comments. */
Rows rows_of_lines(GraphFile *file);

/* How many rows of words stand above rows of nothing but whole numbers; -1 if that is not all. */
int64_t rows_count_titles(const GraphFile *file, const Rows *rows);

/* Works out what they mean, and reads them. Returns false if they are for the reader of numbers. */
bool read_rows(GraphFile *file, Rows rows);
void read_rows_as(GraphFile *file, const Rows *rows, Reading reading);

typedef enum { MATRIX_NONE, MATRIX_OF_BITS, MATRIX_OF_WEIGHTS } MatrixSort;

/* Whether they are a square of numbers, perhaps under a count, or with names beside them. */
MatrixSort rows_as_matrix(const GraphFile *file, const Rows *rows);
void read_matrix(GraphFile *file, const Rows *rows);

/* Each of these returns false, having done nothing, if the file is in some other format. */
bool read_dot(GraphFile *file);
bool read_dimacs(GraphFile *file);
bool read_brackets(GraphFile *file);

_Noreturn void refuse_several_graphs(const GraphFile *file, Span second);

#endif
