/* A graph as a file gives it, in whichever format. */
#ifndef GRUNDY_FORMATS_GRAPHS_GRAPH_FILE_H
#define GRUNDY_FORMATS_GRAPHS_GRAPH_FILE_H

#include "runtime/base/intern.h"
#include "runtime/formats/numbers/sheet.h"
#include "runtime/text/graph6.h"

/* What rows of numbers or names mean. The other formats speak for themselves. */
typedef enum {
    READING_UNSAID,
    READING_EDGES,
    READING_ADJACENCY,  /* a vertex, then its neighbours */
    READING_NEIGHBOURS, /* those of vertex 0, then those of vertex 1 */
    READING_MATRIX,
    READING_COUNTED, /* how many vertices and edges, then the ends of the edges */
    READING_NUMBERS, /* no graph at all */
} Reading;

typedef enum { DIRECTION_UNSAID, DIRECTION_NONE, DIRECTION_ONE_WAY } Direction;

typedef struct {
    const char *path;
    Reading reading;
    Reading ending; /* what the file's name suggests, which settles only doubts */
    Direction direction;
    Direction usual; /* of the game's own graph, which counts where the file does not say */
    bool is_sure;    /* a graph is wanted, and not just pairs of numbers */
} GraphRequest;

/* Reads what follows an @: a path, after any words such as `matrix:` and `directed:`. */
GraphRequest graph_request(const char *typed);

typedef struct {
    Pool *pool;
    GraphRequest request;
    const Sheet *sheet; /* for its layout and its warnings */
    const Source *source;
    Interner names; /* of the vertices, in the order met, each with a zero after it */
    Links links;
    bool is_directed;
    bool is_assumed; /* directed only because the usual graph is */
} GraphFile;

static inline size_t graph_file_order(const GraphFile *file) {
    return file->names.ends.count;
}

static inline const char *graph_file_name(const GraphFile *file, size_t vertex) {
    return (const char *)interner_key(&file->names, vertex);
}

static inline GraphFile graph_file_new(Pool *pool, const Sheet *sheet, GraphRequest request) {
    return (GraphFile){pool, request, sheet, .names = interner_new(pool)};
}

/* Returns false, and leaves the sheet unread, if the file is for the reader of numbers. */
bool graph_file_read(GraphFile *file);

/* Adds the vertex if it is new. */
uint32_t vertex_numbered(GraphFile *file, int64_t number);

void add_link(GraphFile *file, uint32_t from, uint32_t to);

/* Keeps the first of the links with the same ends, and returns how many others there were. */
size_t drop_repeated_links(GraphFile *file, bool heeds_order);

/* For links whose format does not say: the direction that the user gave, or else the usual one. */
Direction expected_direction(GraphFile *file);

/* Makes an empty one hold this graph. */
void graph_file_take(GraphFile *file, Graph6 graph);

#endif
