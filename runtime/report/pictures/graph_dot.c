/* The picture. Whatever has a colour also has a shape or a line of its own, for print. */
#include <inttypes.h>
#include <string.h>

#include "runtime/base/integers.h"
#include "runtime/report/drawing/drawing.h"
#include "runtime/report/pictures/graph.h"
#include "runtime/text/display.h"

enum { NAME_WIDTH = 28, LONGEST_LINE = 100, MOST_LINES = 12, LABELS_SHOWN = 3 };
/* Beyond this many moves, labels are folded and rows set further apart, or the picture is a strip.
 */
enum { CROWD = 40, CROWDED_LABEL_WIDTH = 14 };

static const char preamble[] =
    "digraph game {\n"
    "  graph [fontname=Helvetica, fontsize=11, nodesep=0.3, pad=0.2];\n"
    "  node [fontname=Helvetica, fontsize=12, shape=box, style=\"rounded,filled\", "
    "fillcolor=white];\n"
    "  edge [fontname=Helvetica, fontsize=10, color=gray55, fontcolor=gray30, arrowsize=0.7];\n";

/* Graphviz reads backslashes and HTML entities even in a plain label, and copies into SVG the two
 * characters that XML forbids. */
static void add_escaped(Output *output, const char *bytes, size_t length) {
    Text shown = text_new(output->text.pool);
    display_add(&shown, bytes, length);
    size_t at = 0;
    for (int count = 0; at < shown.bytes.count && count < LONGEST_LINE; count++) {
        uint32_t code = 0;
        at += utf8_decode(shown.bytes.items + at, shown.bytes.count - at, &code);
        output_add(output, code == '"' || code == '\\' ? "\\" : "");
        text_add_character(&output->text, code == 0xFFFE || code == 0xFFFF ? UTF8_INVALID : code);
        output_add(output, code == '&' ? "amp;" : "");
    }
    output_add(output, at < shown.bytes.count ? "…" : "");
    text_free(&shown);
}

static void add_lines(Output *output, const char *string) {
    for (int line = 0; line < MOST_LINES; line++) {
        size_t length = strcspn(string, "\n");
        add_escaped(output, string, length);
        if (string[length] == '\0') {
            return;
        }
        output_add(output, "\\n");
        string += length + 1;
    }
    output_add(output, "…");
}

static void add_label(Output *output, const GameGraph *graph, const char *label) {
    bool is_wide = graph->edge_count > CROWD && display_string_width(label) > CROWDED_LABEL_WIDTH;
    const char *fold = is_wide ? strchr(label + strlen(label) / 2, ' ') : NULL;
    if (fold != NULL && strchr(label, '\n') == NULL) {
        add_escaped(output, label, (size_t)(fold - label));
        output_add(output, "\\n");
        label = fold;
    }
    add_lines(output, label);
}

/* A sum is folded between its parts, and a long part between its items. */
static void add_name(Output *output, const char *name) {
    size_t start = 0;
    size_t length = strlen(name);
    for (size_t at = 1; at < length; at++) {
        if (name[at] != ' ') {
            continue;
        }
        const char *next = name[at + 1] == '+' ? strstr(name + at + 1, " + ") : NULL;
        size_t end = next != NULL ? (size_t)(next - name) : length;
        bool ends_part = name[at - 1] == ')' && name[at + 1] == '+';
        if ((ends_part && display_width(name + start, end - start) > NAME_WIDTH) ||
            (name[at - 1] == ',' && display_width(name + start, at - start) > NAME_WIDTH)) {
            add_escaped(output, name + start, at - start);
            output_add(output, "\\n");
            start = at + 1;
        }
    }
    add_escaped(output, name + start, length - start);
}

/* Gives a lone board the size of the one at the start, so that its cells stay in place. */
static Drawing draw_node(Pool *pool, const GameGraph *graph, size_t index) {
    Drawing start = drawing_of(pool, graph->gallery, graph->nodes.items[0].game);
    Drawing drawing = drawing_of(pool, graph->gallery, graph->nodes.items[index].game);
    if (start.pictures.count == 1 && drawing.pictures.count == 1) {
        Picture *picture = drawing.pictures.items;
        picture->height = larger(picture->height, start.pictures.items->height);
        picture->width = larger(picture->width, start.pictures.items->width);
    }
    return drawing;
}

/* The name, unless the pictures say it all, and then the pictures. Returns whether there are any.
 */
static bool add_position(Output *output, Pool *pool, const GameGraph *graph, size_t index) {
    Drawing drawing = draw_node(pool, graph, index);
    Output lines = {.text = text_new(pool)};
    bool is_drawn = report_small_drawing(&lines, &drawing);
    if (!is_drawn || !drawing_is_whole(&drawing)) {
        add_name(output, value_string(pool, graph->store, drawing.game, PRINT_BRIEF));
        output_add(output, "\\n");
    }
    for (const char *line = text_string(&lines.text); *line != '\0';) {
        size_t length = strcspn(line, "\n");
        add_escaped(output, line, length);
        output_add(output, "\\l");
        line += length + 1;
    }
    return is_drawn;
}

static void add_node(Output *output, Pool *pool, const GameGraph *graph, size_t index) {
    const GameNode *node = &graph->nodes.items[index];
    OUTPUT_PRINTF(output, "  n%zu [label=\"", index);
    bool is_drawn = add_position(output, pool, graph, index);
    if (node->outcome != 0) {
        OUTPUT_PRINTF(output, "%c%s", node->outcome, node->has_value ? ", value " : "");
    } else {
        output_add(output, "margin ");
    }
    if (node->has_value) {
        cell_print(&output->text, graph->store, cell_of_smith(node->value), PRINT_BRIEF);
    }
    output_add(output, is_drawn ? "\", fontname=Courier" : "\"");
    if (node->outcome == OUTCOME_P) {
        output_add(output, ", peripheries=2, fillcolor=\"#ffd9a8\"");
    } else if (node->outcome == OUTCOME_D) {
        output_add(output, ", shape=ellipse, fillcolor=\"#e6dcf2\"");
    }
    output_add(output, node->is_cut ? ", style=\"rounded,filled,dashed\"];\n" : "];\n");
}

/* Lists those of the moves that are best, or those that are not. */
static void add_arrow_label(Output *output, const GameGraph *graph, const GameEdge *edges,
                            size_t count, bool is_best) {
    bool is_scoring = is_scoring_play(graph->store->table);
    size_t listed = 0;
    for (const GameEdge *edge = edges; edge < edges + count; edge++) {
        const char *label = game_graph_label(graph, edge);
        if (edge->is_best != is_best || (label[0] == '\0' && !is_scoring) ||
            ++listed > LABELS_SHOWN) {
            continue;
        }
        output_add(output, listed == 1 ? " " : "\\n ");
        add_label(output, graph, label);
        if (is_scoring) {
            OUTPUT_PRINTF(output, "%s(%+" PRId64 ")", label[0] != '\0' ? " " : "", edge->score);
        }
    }
    if (listed > LABELS_SHOWN) {
        OUTPUT_PRINTF(output, "\\n and %zu more", listed - LABELS_SHOWN);
    }
}

static void add_arrow(Output *output, const GameGraph *graph, size_t from, const GameEdge *edges,
                      size_t count, bool is_best) {
    OUTPUT_PRINTF(output, "  n%zu -> n%" PRIu32 " [label=\"", from, edges->target);
    add_arrow_label(output, graph, edges, count, is_best);
    output_byte(output, '"');
    if (is_best && graph->nodes.items[from].outcome == OUTCOME_D) {
        output_add(output, ", style=dashed, color=\"#6a3d9a\", fontcolor=\"#6a3d9a\"");
    } else if (is_best) {
        output_add(output, ", penwidth=2.5, color=\"#0060a8\", fontcolor=\"#0060a8\"");
    }
    output_add(output, "];\n");
}

/* Moves to one target share an arrow; in a scoring game, the best of them have their own. */
static void add_arrows(Output *output, const GameGraph *graph, size_t from) {
    const GameNode *node = &graph->nodes.items[from];
    for (size_t first = 0, end = 0; first < node->edge_count; first = end) {
        size_t best = 0;
        for (; end < node->edge_count && node->edges[end].target == node->edges[first].target;
             end++) {
            best += node->edges[end].is_best;
        }
        if (best > 0) {
            add_arrow(output, graph, from, node->edges + first, end - first, true);
        }
        if (best < end - first) {
            add_arrow(output, graph, from, node->edges + first, end - first, false);
        }
    }
}

static bool has_draw(const GameGraph *graph) {
    for (size_t i = 0; i < graph->nodes.count; i++) {
        if (graph->nodes.items[i].outcome == OUTCOME_D) {
            return true;
        }
    }
    return false;
}

static void add_legend(Output *output, const GameGraph *graph) {
    const Table *table = graph->store->table;
    output_add(output, "  label=\"\\n");
    output_add(output,
               is_misere_play(table) ? "Misère play: the player who cannot move wins.\\l" : "");
    output_add(output, is_scoring_play(table)
                           ? "Margin: the lead that the player to move can force.\\l"
                             "Thick arrow: a best move. Points are in brackets.\\l"
                           : "Double border: P, the player to move loses.\\l"
                             "Thick arrow: a winning move.\\l");
    output_add(output, has_draw(graph) ? "Oval: D, a draw. A dashed arrow keeps it.\\l" : "");
    output_add(output, graph->is_cut ? "Dashed border: its moves are not shown.\\l" : "");
    if (graph->grounds.basis != BASIS_SEARCH || graph->grounds.used_symmetry) {
        Output grounds = {.text = text_new(output->text.pool)};
        report_grounds(&grounds, graph->grounds);
        text_add_bytes(&output->text, grounds.text.bytes.items, grounds.text.bytes.count - 1);
        output_add(output, "\\l");
        text_free(&grounds.text);
    }
    output_add(output, "\";\n");
}

void report_graph_dot(Output *output, Pool *pool, const GameGraph *graph) {
    output_add(output, preamble);
    output_add(output, graph->edge_count > CROWD ? "  ranksep=0.9;\n" : "  ranksep=0.4;\n");
    add_legend(output, graph);
    for (size_t i = 0; i < graph->nodes.count; i++) {
        add_node(output, pool, graph, i);
    }
    for (size_t i = 0; i < graph->nodes.count; i++) {
        context_spend(pool_context(pool), 50 * (int64_t)graph->nodes.items[i].edge_count);
        add_arrows(output, graph, i);
        output_spill(output);
    }
    output_add(output, "}\n");
}
