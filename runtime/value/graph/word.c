#include "runtime/value/graph/word.h"

#include "runtime/text/graph6.h"
#include "runtime/value/graph/graph_value.h"

Value graph_from_word(Arena *arena, const char *word, size_t length, Span place) {
    Graph6 graph = graph6_decode(arena->pool, word, length, place);
    int64_t *ends = ARENA_ARRAY(arena, int64_t, 2 * (uint64_t)graph.links.count);
    for (size_t i = 0; i < graph.links.count; i++) {
        ends[2 * i] = graph.links.items[i].from;
        ends[2 * i + 1] = graph.links.items[i].to;
    }
    pool_release(arena->pool, graph.links.items);
    return graph_from_pairs(arena, graph.order, ends, (int64_t)graph.links.count,
                            graph.is_directed);
}

const char *graph_word_of_text(Arena *arena, const List *text) {
    char *word = arena_alloc(arena, (uint64_t)text->length / 8 + 1, 8);
    int64_t length = 0;
    for (; length < text->length && list_item(text, length).integer != '\n'; length++) {
        int64_t code = list_item(text, length).integer;
        word[length] = (char)(code > ' ' && code <= '~' ? code : ' ');
    }
    word[length] = '\0';
    return word;
}
