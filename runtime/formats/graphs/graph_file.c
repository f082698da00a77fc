/* Tells the formats apart. */
#include <ctype.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "runtime/formats/graphs/parts.h"
#include "runtime/text/ascii_fold.h"

static bool take_prefix(GraphRequest *request) {
    static const struct {
        const char *word;
        Reading reading;
        Direction direction;
    } prefixes[] = {
        {"edges:", .reading = READING_EDGES},
        {"adjacency:", .reading = READING_ADJACENCY},
        {"neighbours:", .reading = READING_NEIGHBOURS},
        {"neighbors:", .reading = READING_NEIGHBOURS},
        {"matrix:", .reading = READING_MATRIX},
        {"counted:", .reading = READING_COUNTED},
        {"numbers:", .reading = READING_NUMBERS},
        {"directed:", .direction = DIRECTION_ONE_WAY},
        {"undirected:", .direction = DIRECTION_NONE},
    };
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        size_t length = strlen(prefixes[i].word);
        if (strncmp(request->path, prefixes[i].word, length) == 0 &&
            access(request->path, F_OK) != 0) {
            request->path += length;
            request->reading = prefixes[i].reading ? prefixes[i].reading : request->reading;
            request->direction = prefixes[i].direction ? prefixes[i].direction : request->direction;
            return true;
        }
    }
    return false;
}

static bool ends_in(const char *path, const char *one, const char *other) {
    const char *ending = strrchr(path, '.');
    return ending != NULL && (strcasecmp(ending, one) == 0 || strcasecmp(ending, other) == 0);
}

GraphRequest graph_request(const char *typed) {
    GraphRequest request = {.path = typed};
    while (take_prefix(&request)) {
    }
    request.ending = ends_in(request.path, ".mat", ".matrix")       ? READING_MATRIX
                     : ends_in(request.path, ".adjlist", ".adj")    ? READING_ADJACENCY
                     : ends_in(request.path, ".edgelist", ".edges") ? READING_EDGES
                                                                    : READING_UNSAID;
    return request;
}

_Noreturn void refuse_several_graphs(const GraphFile *file, Span second) {
    FAIL_IN(file, second, "keep one; or as graph6, one a line, they can all go to `solve GAME -`",
            "a second graph starts here, but one is wanted");
}

/* Most large files are nothing but pairs of numbers, and need no closer look. */
static bool is_many_pairs(Context *context, const Source *source) {
    size_t rows = 0;
    for (const char *at = source->text; *(at += strspn(at, " \r\n")) != '\0'; rows++) {
        size_t first = strspn(at, "0123456789");
        size_t gap = strspn(at + first, " \t,;");
        size_t second = strspn(at + first + gap, "0123456789");
        at += first + gap + second;
        if (first == 0 || second == 0 || strchr("\r\n", *at) == NULL) {
            return false;
        }
        HEED_LIMITS(context, rows);
    }
    return rows > 2;
}

/* A copy with ASCII for what stands for it, lines that end in LF, and the skipped ones empty. */
static const Source *plain_copy(Pool *pool, Source whole, int64_t skip) {
    char *text = fold_text(pool, whole.text, whole.length);
    size_t length = 0;
    for (const char *at = text; *at != '\0'; at++) {
        HEED_LIMITS(pool_context(pool), (size_t)(at - text));
        bool is_break = *at == '\n' || *at == '\r';
        if (is_break || skip <= 0) {
            char byte = *at;
            at += at[0] == '\r' && at[1] == '\n';
            text[length++] = (char)(is_break ? '\n' : byte);
            skip -= is_break;
        }
    }
    text[length] = '\0';
    return pool_copy(pool, &(Source){whole.name, text, length}, 1, sizeof whole);
}

static bool read_graph6(GraphFile *file) {
    const char *text = file->source->text;
    size_t start = end_of_blanks(file, 0);
    size_t length = strcspn(text + start, " \t\n");
    size_t next = end_of_blanks(file, start + length);
    size_t next_length = strcspn(text + next, " \t\n");
    const char *path = file->request.path;
    bool is_named = ends_in(path, ".g6", ".graph6") || ends_in(path, ".s6", ".sparse6") ||
                    ends_in(path, ".d6", ".digraph6") || strncmp(text + start, ">>", 2) == 0;
    if (graph6_is_whole(text + start, length) && graph6_is_whole(text + next, next_length) &&
        memchr(text + start, '\n', next - start) != NULL) {
        refuse_several_graphs(file,
                              (Span){file->source, (uint32_t)next, (uint32_t)(next + next_length)});
    }
    size_t quote =
        length > 2 && strchr("'\"", text[start]) && text[start + length - 1] == text[start];
    const char *word = text + start + quote;
    length -= 2 * quote;
    bool is_lone = next_length == 0 && graph6_resembles(word, length) &&
                   (strchr("[{", *word) == NULL || graph6_is_whole(word, length));
    if (length == 0 || (!is_lone && !is_named)) {
        return false;
    }
    Span place = {file->source, (uint32_t)start, (uint32_t)(start + length + 2 * quote)};
    Graph6 graph = graph6_decode(file->pool, word, length, place);
    if (next_length > 0) {
        FAIL_IN(file, ((Span){file->source, (uint32_t)next, (uint32_t)(next + next_length)}),
                "remove it, or put a # before it", "this follows the graph, and is no part of it");
    }
    graph_file_take(file, graph);
    return true;
}

void graph_file_take(GraphFile *file, Graph6 graph) {
    for (int64_t v = 0; v < graph.order; v++) {
        vertex_numbered(file, v);
    }
    file->links = graph.links;
    file->is_directed = graph.is_directed;
}

static void refuse_other_formats(const GraphFile *file) {
    static const char *const openings[][2] = {{"<?xml", "XML"},
                                              {";n", "dreadnaut's compact form"},
                                              {"<graphml", "GraphML"},
                                              {"graph [", "GML"},
                                              {"graph\n[", "GML"},
                                              {"Creator \"", "GML"},
                                              {"*vertices", "Pajek"},
                                              {"*network", "Pajek"},
                                              {"%%MatrixMarket", "Matrix Market"}};
    const char *text = file->source->text;
    uint32_t start = (uint32_t)strspn(text, " \t\n");
    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        uint32_t length = (uint32_t)strlen(openings[i][0]);
        if (strncasecmp(text + start, openings[i][0], length) == 0 &&
            (text[start] != ';' || isdigit((uint8_t)text[start + length]))) {
            FAIL_IN(file, ((Span){file->source, start, start + length}),
                    "save it as graph6, DIMACS, DOT, JSON, a list of edges or a matrix",
                    "graphs in %s are not read", openings[i][1]);
        }
    }
}

static bool read_any(GraphFile *file) {
    refuse_other_formats(file);
    if (read_graph6(file) || read_dimacs(file) || read_dot(file)) {
        return true;
    }
    Rows rows = rows_of_lines(file);
    return (rows_count_titles(file, &rows) < 0 && read_brackets(file)) || read_rows(file, rows);
}

bool graph_file_read(GraphFile *file) {
    const GraphRequest request = file->request;
    const Layout *layout = &file->sheet->cells.layout;
    if (request.reading == READING_NUMBERS) {
        return false;
    }
    Source whole = lines_peek_rest(file->sheet->reader);
    bool is_said = request.reading != READING_UNSAID;
    if (strlen(whole.text) < whole.length || whole.length > UINT32_MAX / 4 ||
        (!is_said && layout->decimal != '\0') ||
        (!is_said && !request.is_sure && is_many_pairs(pool_context(file->pool), &whole))) {
        return false;
    }
    file->source = plain_copy(file->pool, whole, layout->skip);
    if (!read_any(file)) {
        return false;
    }
    if (request.direction == DIRECTION_ONE_WAY && !file->is_directed) {
        for (size_t i = 0, count = file->links.count; i < count; i++) {
            Link link = file->links.items[i];
            if (link.from != link.to) {
                add_link(file, link.to, link.from);
            }
        }
        file->is_directed = true;
    } else if (request.direction == DIRECTION_NONE && file->is_directed) {
        pair_links(file, DIRECTION_NONE);
    }
    return true;
}
