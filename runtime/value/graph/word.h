/* Graphs from words of graph6. */
#ifndef GRUNDY_VALUE_GRAPH_WORD_H
#define GRUNDY_VALUE_GRAPH_WORD_H

#include "runtime/value/value.h"

/* Fails, at `place`, unless the word is graph6, sparse6 or digraph6. */
Value graph_from_word(Arena *arena, const char *word, size_t length, Span place);

/* The first line of a text, with a space for each character that graph6 could not have. */
const char *graph_word_of_text(Arena *arena, const List *text);

#endif
