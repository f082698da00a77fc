/* nauty's three ways to write a graph as one word: graph6, sparse6 (after a colon) and digraph6
 * (after an ampersand). Each may follow its header, such as >>graph6<<. */
#ifndef GRUNDY_TEXT_GRAPH6_H
#define GRUNDY_TEXT_GRAPH6_H

#include "runtime/base/pool.h"

typedef struct {
    uint32_t from, to;
} Link;

typedef VEC(Link) Links;

typedef struct {
    uint32_t order; /* the vertices are numbered from 0 */
    bool is_directed;
    Links links;
} Graph6;

/* Whether the word has only their characters. */
bool graph6_resembles(const char *word, size_t length);

/* Whether it also has the length and the padding that its order calls for. */
bool graph6_is_whole(const char *word, size_t length);

/* Fails, at `place`, unless it is whole. */
Graph6 graph6_decode(Pool *pool, const char *word, size_t length, Span place);

#endif
