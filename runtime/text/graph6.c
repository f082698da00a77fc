#include "runtime/text/graph6.h"

#include <inttypes.h>
#include <string.h>

#include "runtime/base/integers.h"
#include "runtime/base/wording.h"

/* A character holds six bits, as its code less BIAS. */
enum { BITS = 6, BIAS = '?', LONG_ORDER = '~', SPARSE = ':', DIRECTED = '&' };

typedef struct {
    char mark; /* SPARSE, DIRECTED or 0 */
    const char *bytes;
    uint64_t at, end; /* in bits */
} Bits;

static Bits bits_of(const char *word, size_t length) {
    static const char *const headers[] = {">>graph6<<", ">>sparse6<<", ">>digraph6<<"};
    size_t start = 0;
    for (size_t i = 0; i < COUNT_OF(headers) && length > 0 && word[0] == '>'; i++) {
        size_t size = strlen(headers[i]);
        start = size <= length && memcmp(word, headers[i], size) == 0 ? size : start;
    }
    char mark = '\0';
    if (start < length && (word[start] == SPARSE || word[start] == DIRECTED)) {
        mark = word[start++];
    }
    return (Bits){mark, word + start, 0, (uint64_t)(length - start) * BITS};
}

static uint64_t take(Bits *bits, int count) {
    uint64_t number = 0;
    for (; count > 0; count--, bits->at++) {
        int six = bits->bytes[bits->at / BITS] - BIAS;
        number = number << 1 | (uint64_t)(six >> (BITS - 1 - bits->at % BITS) & 1);
    }
    return number;
}

bool graph6_resembles(const char *word, size_t length) {
    Bits bits = bits_of(word, length);
    for (uint64_t i = 0; i < bits.end / BITS; i++) {
        if (bits.bytes[i] < BIAS || bits.bytes[i] > LONG_ORDER) {
            return false;
        }
    }
    return bits.end > 0;
}

/* Returns -1 if it is cut short, or beyond any memory. */
static int64_t take_order(Bits *bits) {
    int width = BITS;
    for (int i = 0; i < 2 && bits->at < bits->end && bits->bytes[i] == LONG_ORDER; i++) {
        bits->at += BITS;
        width = 3 * BITS << i;
    }
    int64_t order = bits->at + (uint64_t)width <= bits->end ? (int64_t)take(bits, width) : -1;
    return order <= INT32_MAX ? order : -1;
}

static uint64_t matrix_bits(const Bits *bits, int64_t order) {
    return (uint64_t)(bits->mark == DIRECTED ? order * order : order * (order - 1) / 2);
}

bool graph6_is_whole(const char *word, size_t length) {
    Bits bits = bits_of(word, length);
    int64_t order = graph6_resembles(word, length) ? take_order(&bits) : -1;
    if (order < 0 || bits.mark == SPARSE) {
        return order >= 0;
    }
    bits.at += matrix_bits(&bits, order);
    return bits.at <= bits.end && bits.end - bits.at < BITS &&
           take(&bits, (int)(bits.end - bits.at)) == 0;
}

_Noreturn static void refuse(Context *context, const char *word, size_t length, Span place) {
    Sentence cure =
        sentence_of(context, "copy it again, whole[[; in {shell}, put it in single quotes]]");
    const char *hint = cure.text;
    if (!graph6_resembles(word, length)) {
        fail_at(context, place, "give one graph, as one word of the characters from ? to ~",
                "this is not graph6, sparse6 or digraph6");
    }
    Bits bits = bits_of(word, length);
    int64_t order = take_order(&bits);
    if (order < 0) {
        fail_at(context, place, hint, "as graph6, this has no number of vertices that could be");
    }
    uint64_t wanted = (bits.at + matrix_bits(&bits, order) + BITS - 1) / BITS;
    if (wanted == bits.end / BITS) {
        fail_at(context, place, hint, "as graph6, this has bits to spare in its last character");
    }
    fail_at(context, place, hint,
            "as graph6, this has %" PRId64 " vertices, which take %" PRIu64
            " characters, not %" PRIu64,
            order, wanted, bits.end / BITS);
}

static void read_matrix(Pool *pool, Bits *bits, Graph6 *graph) {
    for (uint32_t v = 0; v < graph->order; v++) {
        uint32_t others = graph->is_directed ? graph->order : v;
        context_spend(pool_context(pool), 1 + others / 4);
        for (uint32_t u = 0; u < others; u++) {
            if (take(bits, 1) != 0) {
                VEC_PUSH(pool, &graph->links, graph->is_directed ? (Link){v, u} : (Link){u, v});
            }
        }
    }
}

/* Each item is a bit, which moves on to the next vertex, and a vertex to go to or to join. */
static void read_sparse(Pool *pool, Bits *bits, Graph6 *graph) {
    int width = graph->order > 0 ? bit_length(graph->order - 1) : 0;
    for (uint64_t v = 0; bits->at + 1 + (uint64_t)width <= bits->end;) {
        context_spend(pool_context(pool), 1);
        v += take(bits, 1);
        uint64_t other = take(bits, width);
        if (other > v) {
            v = other;
        } else if (v < graph->order) {
            VEC_PUSH(pool, &graph->links, (Link){(uint32_t)other, (uint32_t)v});
        }
    }
}

Graph6 graph6_decode(Pool *pool, const char *word, size_t length, Span place) {
    if (!graph6_is_whole(word, length)) {
        refuse(pool_context(pool), word, length, place);
    }
    Bits bits = bits_of(word, length);
    Graph6 graph = {(uint32_t)take_order(&bits), .is_directed = bits.mark == DIRECTED};
    (bits.mark == SPARSE ? read_sparse : read_matrix)(pool, &bits, &graph);
    return graph;
}
