/* Graphviz's language. Attributes and ports are passed over. */
#include <string.h>

#include "runtime/formats/graphs/parts.h"

enum { DEEPEST_SUBGRAPH = 100 };

typedef struct {
    GraphFile *file;
    size_t at; /* never at a blank */
    int depth;
    VEC(uint32_t) named; /* each vertex as it is mentioned, so that a subgraph is a stretch of it */
} Dot;

static const char *rest(const Dot *dot) {
    return dot->file->source->text + dot->at;
}

static bool take(Dot *dot, const char *sign) {
    bool is_there = strncmp(rest(dot), sign, strlen(sign)) == 0;
    dot->at = is_there ? end_of_blanks(dot->file, dot->at + strlen(sign)) : dot->at;
    return is_there;
}

_Noreturn static void fail_wanting(const Dot *dot, const char *wanted) {
    uint32_t at = (uint32_t)dot->at;
    bool is_over = *rest(dot) == '\0';
    FAIL_IN(dot->file, ((Span){dot->file->source, at - is_over, at + !is_over}),
            "DOT is written like graph { a -- b; b -- \"c d\"; e }", "expected %s%s", wanted,
            is_over ? ", but the file ends" : " here");
}

static bool is_name_byte(char byte) {
    return (uint8_t)byte >= 0x80 || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') ||
           (byte >= '0' && byte <= '9') || byte == '_' || byte == '.';
}

/* The name that comes next, which is empty if none does. */
static Word peek(const Dot *dot) {
    const char *text = dot->file->source->text;
    size_t end = dot->at;
    if (text[end] == '"' || text[end] == '<') {
        end = (text[end] == '"' ? end_of_quotes : end_of_brackets)(dot->file, end);
    } else {
        end += text[end] == '-' && text[end + 1] >= '.' && text[end + 1] <= '9';
        while (is_name_byte(text[end])) {
            end++;
        }
    }
    return word_at(dot->file, dot->at, end);
}

static Word take_name(Dot *dot) {
    Word word = peek(dot);
    if (word.end == word.start) {
        fail_wanting(dot, "a name");
    }
    dot->at = end_of_blanks(dot->file, word.end);
    return word;
}

static bool take_keyword(Dot *dot, const char *choices) {
    bool is_there = is_name_byte(*rest(dot)) && word_is(dot->file, peek(dot), choices);
    if (is_there) {
        take_name(dot);
    }
    return is_there;
}

static void pass_attributes(Dot *dot) {
    while (take(dot, "[")) {
        while (!take(dot, "]")) {
            if (!take(dot, "=") && !take(dot, ",") && !take(dot, ";") && !take(dot, "+")) {
                take_name(dot);
            }
        }
    }
}

static void read_block(Dot *dot);

/* A subgraph, or vertices with commas between; or a setting, which names none. */
static void read_end(Dot *dot) {
    if (take_keyword(dot, "subgraph") || *rest(dot) == '{') {
        read_block(dot);
        return;
    }
    do {
        Word name = take_name(dot);
        if (take(dot, "=")) {
            take_name(dot);
            return;
        }
        VEC_PUSH(dot->file->pool, &dot->named, vertex_named(dot->file, name));
        while (take(dot, ":")) {
            take_name(dot);
        }
    } while (take(dot, ","));
}

static bool take_edge_sign(Dot *dot) {
    bool is_directed = dot->file->is_directed;
    if (strncmp(rest(dot), is_directed ? "--" : "->", 2) == 0) {
        FAIL_IN(dot->file, ((Span){dot->file->source, (uint32_t)dot->at, (uint32_t)dot->at + 2}),
                "write -- in a graph, and -> in a digraph", "a %s has no `%.2s`",
                is_directed ? "digraph" : "graph", rest(dot));
    }
    return take(dot, is_directed ? "->" : "--");
}

/* Leaves each vertex once among those named since `start`. */
static void drop_repeats(Dot *dot, size_t start) {
    if (dot->named.count - start < 2) {
        return;
    }
    Interner seen = interner_new(pool_new(dot->file->pool));
    size_t kept = 0;
    for (size_t i = start; i < dot->named.count; i++) {
        uint32_t vertex = dot->named.items[i];
        if (interner_add(&seen, (const uint8_t *)&vertex, sizeof vertex) == kept) {
            dot->named.items[start + kept++] = vertex;
        }
    }
    dot->named.count = start + kept;
    pool_free(seen.pool);
}

static void read_chain(Dot *dot) {
    size_t tails = dot->named.count;
    read_end(dot);
    drop_repeats(dot, tails);
    while (take_edge_sign(dot)) {
        size_t heads = dot->named.count;
        read_end(dot);
        drop_repeats(dot, heads);
        for (; tails < heads; tails++) {
            for (size_t head = heads; head < dot->named.count; head++) {
                add_link(dot->file, dot->named.items[tails], dot->named.items[head]);
            }
        }
    }
}

static void read_block(Dot *dot) {
    if (*rest(dot) != '{') {
        take_name(dot);
    }
    if (++dot->depth > DEEPEST_SUBGRAPH) {
        fail_wanting(dot, "fewer subgraphs within subgraphs");
    }
    if (!take(dot, "{")) {
        fail_wanting(dot, "`{`");
    }
    while (!take(dot, "}")) {
        if (*rest(dot) == '\0') {
            fail_wanting(dot, "`}`");
        }
        if (!take(dot, ";") && !take_keyword(dot, "graph node edge")) {
            read_chain(dot);
        }
        pass_attributes(dot);
    }
    dot->depth--;
}

bool read_dot(GraphFile *file) {
    Dot dot = {file, .at = end_of_blanks(file, 0)};
    bool is_strict = take_keyword(&dot, "strict");
    bool is_directed = take_keyword(&dot, "digraph");
    if ((!is_directed && !take_keyword(&dot, "graph")) ||
        file->source->text[end_of_blanks(file, peek(&dot).end)] != '{') {
        return false;
    }
    file->is_directed = is_directed;
    read_block(&dot);
    take(&dot, ";");
    if (word_is(file, peek(&dot), "strict graph digraph")) {
        refuse_several_graphs(file, word_span(file, peek(&dot)));
    }
    if (*rest(&dot) != '\0') {
        fail_wanting(&dot, "the end of the file");
    }
    if (is_strict) {
        drop_repeated_links(file, is_directed);
    }
    return true;
}
