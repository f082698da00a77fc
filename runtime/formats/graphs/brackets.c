/* Lists, tuples, sets and dicts, as JSON, Python, NumPy and Sage print them. The text is parsed
 * into a tree, whose shape then says what it is. */
#include <string.h>

#include "runtime/formats/graphs/parts.h"

enum { DEEPEST_BRACKETS = 100 };

/* An item is followed in the array by all that it holds. A dict holds keys and values in turn. */
typedef struct {
    enum { ITEM_WORD, ITEM_LIST, ITEM_TUPLE, ITEM_DICT } sort;
    Word word; /* all its text */
    size_t extent, count;
} Item;

typedef struct {
    GraphFile *file;
    size_t at;
    VEC(Item) items;
} Parser;

#define EACH_PART(part, whole)                                                                     \
    for (const Item *(part) = (whole) + 1; (part) < (whole) + (whole)->extent;                     \
         (part) += (part)->extent)

static char next_byte(Parser *parser) {
    parser->at = end_of_blanks(parser->file, parser->at);
    return parser->file->source->text[parser->at];
}

_Noreturn static void fail_byte(const Parser *parser, size_t at, const char *problem) {
    const Source *source = parser->file->source;
    FAIL_IN(parser->file, ((Span){source, (uint32_t)at, (uint32_t)at + 1}),
            "check that the file is whole, and that its brackets match", "this `%c` %s",
            source->text[at], problem);
}

static void parse_item(Parser *parser, int depth);

/* Commas are not insisted on, since NumPy leaves them out. */
static void parse_parts(Parser *parser, size_t index, char close, int depth) {
    size_t start = parser->items.items[index].word.start;
    size_t colons = 0;
    for (char next = 0; (next = next_byte(parser)) != close;) {
        Item *whole = &parser->items.items[index];
        if (next == '\0') {
            fail_byte(parser, start, "is never closed");
        } else if (next == ',' || next == ';') {
            parser->at++;
        } else if (next == ':' && close == '}' && whole->count == 2 * colons + 1) {
            whole->sort = ITEM_DICT;
            colons++;
            parser->at++;
        } else {
            whole->count++;
            parse_item(parser, depth + 1);
        }
    }
    Item *whole = &parser->items.items[index];
    if (whole->sort == ITEM_DICT && whole->count != 2 * colons) {
        fail_byte(parser, start, "opens a dict in which a key or a value is missing");
    }
    whole->word.end = (uint32_t)(parser->at += close != '\0');
    whole->extent = parser->items.count - index;
}

static void parse_item(Parser *parser, int depth) {
    GraphFile *file = parser->file;
    const char *text = file->source->text;
    size_t start = parser->at;
    const char *bracket = strchr("[]{}()", text[start]);
    if (depth > DEEPEST_BRACKETS || strchr("]}):", text[start]) != NULL) {
        fail_byte(parser, start, depth > DEEPEST_BRACKETS ? "lies too deep" : "is out of place");
    }
    if (bracket != NULL) {
        Item item = {*bracket == '(' ? ITEM_TUPLE : ITEM_LIST, .word = {.start = (uint32_t)start}};
        VEC_PUSH(file->pool, &parser->items, item);
        parser->at++;
        parse_parts(parser, parser->items.count - 1, bracket[1], depth);
        return;
    }
    bool is_quoted = text[start] == '"' || text[start] == '\'';
    parser->at = is_quoted ? end_of_quotes(file, start)
                           : start + strcspn(text + start, " \t\n\f\v,;:[]{}()");
    Word word = word_at(file, start, parser->at);
    if (!is_quoted && strncmp(text + start, "...", 3) == 0) {
        FAIL_IN(file, word_span(file, word), "print the whole of it, as with .tolist()",
                "a part of the graph has been left out here");
    }
    VEC_PUSH(file->pool, &parser->items, (Item){ITEM_WORD, word, 1, 0});
}

static const Item *second_part(const Item *whole) {
    return whole + 1 + whole[1].extent;
}

/* The value under one of these keys, or NULL. */
static const Item *lookup(const GraphFile *file, const Item *dict, const char *keys) {
    for (const Item *key = dict + 1; dict->sort == ITEM_DICT && key < dict + dict->extent;) {
        const Item *value = key + key->extent;
        if (word_is(file, key->word, keys)) {
            return value;
        }
        key = value + value->extent;
    }
    return NULL;
}

/* A tuple, such as a grid's (0, 1), names a vertex by its text. JSON spreads one over lines. */
static uint32_t vertex_of_item(GraphFile *file, const Item *item) {
    const Item *name = item->sort == ITEM_DICT ? lookup(file, item, "id") : item;
    name = name != NULL ? name : lookup(file, item, "name key label");
    if (name == NULL) {
        FAIL_IN(file, word_span(file, item->word), "write a vertex as 1, \"a\" or {\"id\": 1}",
                "this vertex has no `id`");
    }
    if (name->sort == ITEM_WORD) {
        return vertex_of_word(file, name->word);
    }
    Text text = text_new(file->pool);
    for (size_t at = name->word.start; at < name->word.end; at++) {
        char byte = file->source->text[at];
        text_add_bytes(&text, &byte, strchr(" \t\n", byte) == NULL);
    }
    return vertex_of_text(file, &text);
}

static void insist_on_list(const GraphFile *file, const Item *item, const char *what) {
    if (item->sort == ITEM_WORD) {
        FAIL_IN(file, word_span(file, item->word),
                "write a graph like [[0, 1], [1, 2]] or {\"a\": [\"b\", \"c\"], \"d\": []}",
                "expected %s here", what);
    }
}

/* The neighbours are a list, or the keys of a dict. */
static void link_to_all(GraphFile *file, uint32_t from, const Item *neighbours) {
    insist_on_list(file, neighbours, "a list of neighbours");
    size_t index = 0;
    EACH_PART(part, neighbours) {
        if (neighbours->sort != ITEM_DICT || index++ % 2 == 0) {
            add_link(file, from, vertex_of_item(file, part));
        }
    }
}

static void read_dict(GraphFile *file, const Item *dict) {
    for (const Item *key = dict + 1; key < dict + dict->extent;) {
        const Item *value = key + key->extent;
        link_to_all(file, vertex_of_item(file, key), value);
        key = value + value->extent;
    }
    pair_links(file, expected_direction(file));
}

/* D3 gives the ends of a link as places in the list of nodes, when those have names. */
static uint32_t end_of_edge(GraphFile *file, const Item *end, size_t placed) {
    bool is_place = end->word.sort == WORD_WHOLE && (uint64_t)end->word.number < placed;
    return is_place ? (uint32_t)end->word.number : vertex_of_item(file, end);
}

static void read_edge_items(GraphFile *file, const Item *edges, size_t placed) {
    insist_on_list(file, edges, "a list of edges");
    EACH_PART(edge, edges) {
        bool is_list = edge->sort != ITEM_DICT && edge->count >= 2;
        const Item *from = is_list ? edge + 1 : lookup(file, edge, "source from src u");
        const Item *to = is_list ? second_part(edge) : lookup(file, edge, "target to dst v");
        if (from == NULL || to == NULL) {
            FAIL_IN(file, word_span(file, edge->word),
                    "write it as [0, 1] or {\"source\": 0, \"target\": 1}",
                    "this edge does not have two ends");
        }
        uint32_t tail = end_of_edge(file, from, placed);
        add_link(file, tail, end_of_edge(file, to, placed));
    }
    file->is_directed = expected_direction(file) == DIRECTION_ONE_WAY;
}

/* Returns how many there are, if numbers can only be places in their list; else 0. */
static size_t read_vertex_items(GraphFile *file, const Item *vertices) {
    insist_on_list(file, vertices, "a list of vertices");
    bool has_numbers = false;
    EACH_PART(vertex, vertices) {
        uint32_t added = vertex_of_item(file, vertex);
        char first = graph_file_name(file, added)[0];
        has_numbers |= first == '-' || (first >= '0' && first <= '9');
    }
    return has_numbers || graph_file_order(file) != vertices->count ? 0 : vertices->count;
}

static void read_adjacency_items(GraphFile *file, const Item *lists) {
    if (lists->sort == ITEM_DICT) {
        read_dict(file, lists);
        return;
    }
    if (lists->count != graph_file_order(file)) {
        FAIL_IN(file, word_span(file, lists->word), "give a list for each of the `nodes`",
                "there are %zu lists here, for %zu nodes", lists->count, graph_file_order(file));
    }
    uint32_t from = 0;
    EACH_PART(list, lists) {
        link_to_all(file, from++, list);
    }
    pair_links(file, expected_direction(file));
}

/* networkx's node-link and adjacency data, and the like. */
static bool read_record(GraphFile *file, const Item *record) {
    const Item *vertices = lookup(file, record, "nodes vertices");
    const Item *edges = lookup(file, record, "links edges arcs");
    const Item *lists = lookup(file, record, "adjacency");
    const Item *order = lookup(file, record, "n order num_vertices num_nodes");
    const Item *directed = lookup(file, record, "directed");
    if (edges == NULL && lists == NULL) {
        return false;
    }
    if (directed != NULL && file->request.direction == DIRECTION_UNSAID) {
        bool is_directed = word_is(file, directed->word, "true 1");
        file->request.direction = is_directed ? DIRECTION_ONE_WAY : DIRECTION_NONE;
    }
    if (vertices != NULL && vertices->word.sort == WORD_WHOLE) {
        order = vertices;
        vertices = NULL;
    }
    size_t placed = vertices != NULL ? read_vertex_items(file, vertices) : 0;
    if (edges != NULL) {
        read_edge_items(file, edges, placed);
    } else {
        read_adjacency_items(file, lists);
    }
    for (int64_t v = 0; order != NULL && (int64_t)graph_file_order(file) < order->word.number;
         v++) {
        vertex_numbered(file, v);
    }
    return true;
}

/* Lists of nothing but words could be many things. */
static bool gather_rows(const GraphFile *file, const Item *list, Rows *rows) {
    VEC_RESERVE(file->pool, &rows->rows, 1);
    EACH_PART(part, list) {
        if (part->sort == ITEM_DICT || part->extent != part->count + 1) {
            return false;
        }
        insist_on_list(file, part, "an edge or a row, in brackets,");
        WordRow row = {rows->words.count, part->count, .span = word_span(file, part->word)};
        row.has_data = part->sort == ITEM_TUPLE && part->count == 3; /* Sage's label */
        VEC_PUSH(file->pool, &rows->rows, row);
        EACH_PART(word, part) {
            VEC_PUSH(file->pool, &rows->words, word->word);
        }
    }
    return true;
}

/* Sage's [vertices, edges]. */
static bool is_vertices_and_edges(const Item *list) {
    if (list->count != 2 || list[1].sort != ITEM_LIST || list[1].extent != list[1].count + 1) {
        return false;
    }
    const Item *edges = second_part(list);
    return edges->sort == ITEM_LIST && (edges->count == 0 ? list[1].count > 0 : edges[1].count > 1);
}

static void read_tree(GraphFile *file, const Item *tree) {
    Rows rows = {.in_brackets = true};
    if (tree->sort == ITEM_DICT) {
        if (!read_record(file, tree)) {
            read_dict(file, tree);
        }
    } else if (is_vertices_and_edges(tree)) {
        read_vertex_items(file, tree + 1);
        read_edge_items(file, second_part(tree), 0);
    } else if (gather_rows(file, tree, &rows)) {
        read_rows(file, rows);
    } else {
        read_edge_items(file, tree, 0);
    }
}

/* Passes over `G =`, and over the name in a call such as `Graph(`. Returns whether there is one. */
static bool pass_names(Parser *parser) {
    static const char letters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_.0123456789";
    const char *text = parser->file->source->text;
    size_t end = parser->at + strspn(text + parser->at, letters);
    size_t sign = end + strspn(text + end, " ");
    if (text[sign] == '=') {
        parser->at = end_of_blanks(parser->file, sign + 1);
        end = parser->at + strspn(text + parser->at, letters);
    }
    if (end == parser->at || text[end] != '(' || text[end + 1] == '\0' ||
        strchr("[{\n", text[end + 1]) == NULL) {
        return false;
    }
    GraphRequest *request = &parser->file->request;
    if (request->direction == DIRECTION_UNSAID &&
        word_is(parser->file, word_at(parser->file, parser->at, end),
                "DiGraph nx.DiGraph OutEdgeView OutEdgeDataView")) {
        request->direction = DIRECTION_ONE_WAY;
    }
    parser->at = end;
    return true;
}

/* In networkx's files of lines, `(0, 0) (0, 1)` is two vertices. */
static bool starts_lines_of_tuples(const char *text) {
    size_t length = strcspn(text, "\n");
    size_t close = strcspn(text, ")\n");
    return text[0] == '(' && strncmp(text + close, ") (", 3) == 0 &&
           (text[length - 1] == '}' || text[length + strspn(text + length, " \n")] != '\0');
}

bool read_brackets(GraphFile *file) {
    Parser parser = {file, .at = end_of_blanks(file, 0)};
    bool is_call = pass_names(&parser);
    const char *text = file->source->text + parser.at;
    if (*text == '\0' || strchr("[{(", *text) == NULL || starts_lines_of_tuples(text)) {
        return false;
    }
    /* Several items, as in Sage's matrix or an edge on each line, are one list. */
    VEC_PUSH(file->pool, &parser.items, (Item){ITEM_LIST, .word = {.start = (uint32_t)parser.at}});
    parse_parts(&parser, 0, '\0', 0);
    const Item *all = parser.items.items;
    const Item *first = all + 1 + is_call;
    bool is_one_row = first->sort != ITEM_DICT && first->count > 0 &&
                      first->extent == first->count + 1 && first[1].sort == ITEM_WORD &&
                      first->count <= 2;
    if (all->count > 1 && (all[1].extent > all[1].count + 1 && all[1].sort != ITEM_TUPLE)) {
        refuse_several_graphs(file, word_span(file, second_part(all)->word));
    }
    read_tree(file, all->count > 1 || (is_one_row && !is_call) ? all : first);
    return true;
}
