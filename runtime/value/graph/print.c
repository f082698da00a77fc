/* A graph as an expression. In a field it is a bare list where that will do, since a game's own
 * names may hide `graph`. */
#include "runtime/value/graph/graph_value.h"
#include "runtime/value/quote.h"

enum { BRIEF_ITEMS = 30 };

typedef struct {
    Text *text;
    GraphView graph;
    bool is_brief;
    Arena arena;
    int64_t items; /* so far, in the list that is being printed */
} Printer;

static void print_name(Printer *printer, int64_t vertex) {
    if (printer->graph.letters == NULL) {
        text_add_integer(printer->text, graph_name(NULL, &printer->graph, vertex).integer);
        return;
    }
    size_t mark = arena_mark(&printer->arena);
    Value name = graph_name(&printer->arena, &printer->graph, vertex);
    const char *literal = text_literal(printer->text->pool, name.list);
    text_add(printer->text, literal);
    pool_release(printer->text->pool, (char *)literal);
    arena_release(&printer->arena, mark);
}

/* Much quicker than text_add, for a sign or two. */
static inline void add_signs(Text *text, const char *signs) {
    for (; *signs != '\0'; signs++) {
        VEC_RESERVE(text->pool, &text->bytes, 2);
        text->bytes.items[text->bytes.count++] = *signs;
    }
}

static void begin_list(Printer *printer, const char *before) {
    text_add(printer->text, before);
    add_signs(printer->text, "[");
    printer->items = 0;
}

/* Returns false if the item is to be left out. */
static bool begin_item(Printer *printer) {
    context_spend(pool_context(printer->text->pool), 1);
    printer->items++;
    if (printer->is_brief && printer->items > BRIEF_ITEMS) {
        return false;
    }
    add_signs(printer->text, printer->items > 1 ? ", " : "");
    return true;
}

static void end_list(Printer *printer) {
    if (printer->is_brief && printer->items > BRIEF_ITEMS) {
        text_printf(printer->text, ", … %lld more", (long long)(printer->items - BRIEF_ITEMS));
    }
    add_signs(printer->text, "]");
}

/* Or a vertex alone, if `to` is NO_VERTEX. */
static void print_edge(Printer *printer, int64_t from, int64_t to) {
    if (begin_item(printer)) {
        add_signs(printer->text, "[");
        print_name(printer, from);
        if (to != NO_VERTEX) {
            add_signs(printer->text, ", ");
            print_name(printer, to);
        }
        add_signs(printer->text, "]");
    }
}

static void print_edges(Printer *printer) {
    const GraphView *graph = &printer->graph;
    GraphView reversed = graph->is_directed ? graph_reversed(&printer->arena, graph) : *graph;
    begin_list(printer, "");
    for (int64_t v = 0; v < graph->order; v++) {
        if (graph->first[v] == graph->first[v + 1] && reversed.first[v] == reversed.first[v + 1] &&
            graph_weight(graph, v) == 0) {
            print_edge(printer, v, NO_VERTEX);
        }
        for (int64_t i = graph->first[v]; i < graph->first[v + 1]; i++) {
            if (graph_arc_is_edge(graph, v, graph->targets[i])) {
                print_edge(printer, v, graph->targets[i]);
            }
        }
    }
    end_list(printer);
}

/* The vertices that carry a number, and then those numbers. */
static void print_weights(Printer *printer) {
    for (int is_second = 0; is_second < 2; is_second++) {
        begin_list(printer, ", ");
        for (int64_t v = 0; v < printer->graph.order; v++) {
            if (printer->graph.weights[v] == 0 || !begin_item(printer)) {
                continue;
            }
            if (is_second) {
                text_add_integer(printer->text, printer->graph.weights[v]);
            } else {
                print_name(printer, v);
            }
        }
        end_list(printer);
    }
}

void graph_print(Text *text, const Figure *figure, bool is_brief, bool is_field) {
    Printer printer = {text, graph_of(figure), is_brief, .arena = arena_new(text->pool)};
    bool is_bare = is_field && !printer.graph.is_directed && printer.graph.weights == NULL;
    text_add(text, is_bare ? "" : printer.graph.is_directed ? "digraph(" : "graph(");
    print_edges(&printer);
    if (printer.graph.weights != NULL) {
        print_weights(&printer);
    }
    text_add(text, is_bare ? "" : ")");
    arena_free(&printer.arena);
}
