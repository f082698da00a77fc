/* DIMACS: `c` comments, `p edge VERTICES EDGES`, and then `e U V` for an edge or `a U V` for an
 * arc. The PACE challenges leave out the `e`. */
#include <inttypes.h>
#include <string.h>

#include "runtime/formats/graphs/parts.h"

enum { MOST_WORDS = 4 };

/* The first words of a line. Comments may hold anything, so quotes mean nothing here. */
typedef struct {
    Word words[MOST_WORDS];
    size_t count;
    Span span;
} Line;

static bool next_line(const GraphFile *file, Line *line) {
    const char *text = file->source->text;
    do {
        size_t at = line->span.end + strspn(text + line->span.end, " \t\n");
        size_t end = at + strcspn(text + at, "\n");
        *line = (Line){.span = {file->source, (uint32_t)at, (uint32_t)end}};
        for (; at < end && line->count < MOST_WORDS; at += strspn(text + at, " \t")) {
            size_t start = at;
            at += strcspn(text + at, " \t\n");
            line->words[line->count++] = word_at(file, start, at);
        }
    } while (line->count > 0 && strchr("cC#%", text[line->span.start]) != NULL);
    return line->count > 0;
}

static bool is_count(Word word) {
    return word.sort == WORD_WHOLE && word.number >= 0 && word.number <= INT32_MAX;
}

static void read_edge(GraphFile *file, const Line *line, int64_t order) {
    size_t first = word_is(file, line->words[0], "e a");
    if (line->count < first + 2 || (first == 0 && line->words[0].sort == WORD_NAME)) {
        FAIL_IN(file, line->span, "write an edge as `e 1 2`, and a comment after `c`",
                "this line of a DIMACS file is not an edge");
    }
    const Word *ends = line->words + first;
    for (int i = 0; i < 2; i++) {
        if (!is_count(ends[i]) || ends[i].number < 1 || ends[i].number > order) {
            FAIL_IN(file, word_span(file, ends[i]), "mend it, or the count on the `p` line",
                    "the vertices of this DIMACS file are the numbers from 1 to %" PRId64, order);
        }
    }
    file->is_directed |= word_is(file, line->words[0], "a");
    add_link(file, (uint32_t)ends[0].number - 1, (uint32_t)ends[1].number - 1);
}

bool read_dimacs(GraphFile *file) {
    Line problem = {0};
    if (!next_line(file, &problem) || problem.count < 3 || !is_count(problem.words[2]) ||
        !word_is(file, problem.words[0], "p e")) {
        return false;
    }
    if (problem.count < 4 || !word_is(file, problem.words[0], "p") || !is_count(problem.words[3]) ||
        word_is(file, problem.words[1], "cnf")) {
        if (word_is(file, problem.words[0], "e") && !is_count(problem.words[1])) {
            return false;
        }
        FAIL_IN(file, problem.span, "open it with `p edge VERTICES EDGES`",
                "this DIMACS file does not say how large its graph is");
    }
    int64_t order = problem.words[2].number;
    for (int64_t v = 1; v <= order; v++) {
        vertex_numbered(file, v);
    }
    for (Line line = problem; next_line(file, &line);) {
        if (!word_is(file, line.words[0], "n")) {
            read_edge(file, &line, order);
        }
    }
    /* Published files give each edge once or twice, and count it once or twice. */
    size_t listed = file->links.count;
    size_t stated = (size_t)problem.words[3].number;
    if (!file->is_directed) {
        Direction asked = file->request.direction;
        file->request.direction = DIRECTION_NONE;
        pair_links(file, DIRECTION_NONE);
        file->request.direction = asked;
    }
    if (stated != listed && stated != file->links.count && stated != 2 * listed) {
        FAIL_IN(file, word_span(file, problem.words[3]),
                "check that the file is whole, or mend the count",
                "this says %zu edges, but the file has %zu", stated, listed);
    }
    return true;
}
