/* The table of transitions, in CSV and in JSON. */
#include <inttypes.h>
#include <string.h>

#include "runtime/report/answers/solution.h"
#include "runtime/report/json.h"
#include "runtime/report/pictures/graph.h"
#include "runtime/report/table/table.h"

/* A position is named once for each move to it and from it, and printing is the dear part. */
static const char **name_nodes(Pool *pool, const GameGraph *graph) {
    const char **names = POOL_ARRAY(pool, const char *, graph->nodes.count);
    for (size_t i = 0; i < graph->nodes.count; i++) {
        names[i] = value_string(pool, graph->store, graph->nodes.items[i].game, PRINT_WHOLE);
    }
    return names;
}

static bool wins(const GameNode *from, const GameEdge *edge) {
    return edge->is_best && from->outcome == OUTCOME_N;
}

/* A spreadsheet would run such a label as a formula, unless an apostrophe comes first. */
static void add_csv_label(Output *output, Pool *pool, const char *label) {
    if (label[0] == '\0' || strchr("=+-@\t\r\n'", label[0]) == NULL) {
        csv_string(output, label);
        return;
    }
    char *guarded = pool_printf(pool, "'%s", label);
    csv_string(output, guarded);
    pool_release(pool, guarded);
}

/* The columns that each of a position's rows begins with. */
static void add_csv_node(Output *output, const GameGraph *graph, size_t index, const char *name) {
    const GameNode *node = &graph->nodes.items[index];
    OUTPUT_PRINTF(output, "%zu,", index);
    csv_string(output, name);
    output_byte(output, ',');
    if (node->has_value) {
        Text value = text_new(output->text.pool);
        cell_print(&value, graph->store, cell_of_smith(node->value), PRINT_WHOLE);
        csv_string(output, text_string(&value));
        text_free(&value);
    }
    if (node->outcome != 0) {
        OUTPUT_PRINTF(output, ",%c", node->outcome);
    }
    output_add(output, node->is_cut ? ",true," : ",false,");
}

void report_graph_csv(Output *output, Pool *pool, const GameGraph *graph) {
    bool is_scoring = is_scoring_play(graph->store->table);
    const char **names = name_nodes(pool, graph);
    Output front = {.text = text_new(pool)};
    output_add(output, is_scoring ? "id,position,margin,cut,label,to_id,to,score,best\n"
                                  : "id,position,value,outcome,cut,label,to_id,to,wins\n");
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const GameNode *node = &graph->nodes.items[i];
        front.text.bytes.count = 0;
        add_csv_node(&front, graph, i, names[i]);
        if (node->edge_count == 0) {
            OUTPUT_PRINTF(output, "%s,,,%s\n", text_string(&front.text), is_scoring ? "," : "");
        }
        for (size_t j = 0; j < node->edge_count; j++) {
            const GameEdge *edge = &node->edges[j];
            output_add(output, text_string(&front.text));
            add_csv_label(output, pool, game_graph_label(graph, edge));
            OUTPUT_PRINTF(output, ",%" PRIu32 ",", edge->target);
            csv_string(output, names[edge->target]);
            if (is_scoring) {
                OUTPUT_PRINTF(output, ",%" PRId64, edge->score);
            }
            output_add(output,
                       (is_scoring ? edge->is_best : wins(node, edge)) ? ",true\n" : ",false\n");
            context_spend(pool_context(pool), 20);
            output_spill(output);
        }
    }
}

static void add_json_value(Output *output, Store *store, const GameNode *node) {
    bool is_scoring = is_scoring_play(store->table);
    json_string_member(output, "outcome", is_scoring ? NULL : (char[]){(char)node->outcome, '\0'});
    report_value_members(output, store, node->has_value && !is_scoring,
                         node->has_value && is_loopy_play(store->table), node->value);
    if (is_scoring) {
        json_integer_member(output, "margin", node->value.number);
    }
}

static void add_json_moves(Output *output, const GameGraph *graph, const GameNode *node,
                           const Drawing *drawing, const char **names) {
    json_key(output, "moves");
    output_byte(output, '[');
    for (size_t i = 0; i < node->edge_count; i++) {
        const GameEdge *edge = &node->edges[i];
        const char *label = game_graph_label(graph, edge);
        json_item(output);
        output_byte(output, '{');
        json_string_member(output, "label", label[0] != '\0' ? label : NULL);
        json_integer_member(output, "to_id", edge->target);
        json_string_member(output, "to", names[edge->target]);
        if (is_scoring_play(graph->store->table)) {
            json_integer_member(output, "score", edge->score);
            json_truth_member(output, "best", edge->is_best);
        } else {
            json_truth_member(output, "wins", wins(node, edge));
        }
        report_touch_json(output, drawing, edge->touch);
        output_byte(output, '}');
        context_spend(graph->store->context, 20);
    }
    output_byte(output, ']');
}

/* Nothing is spilt, so that a limit met half-way leaves the error as the only object written. */
void report_graph_json(Output *output, Pool *pool, const GameGraph *graph) {
    const char **names = name_nodes(pool, graph);
    Output whole = {.text = text_new(pool)};
    output_byte(&whole, '{');
    json_string_member(&whole, "start", names[0]);
    json_key(&whole, "positions");
    output_byte(&whole, '[');
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const GameNode *node = &graph->nodes.items[i];
        json_item(&whole);
        output_byte(&whole, '{');
        json_integer_member(&whole, "id", (int64_t)i);
        json_string_member(&whole, "position", names[i]);
        add_json_value(&whole, graph->store, node);
        json_integer_member(&whole, "depth", node->depth);
        json_truth_member(&whole, "cut", node->is_cut);
        Pool *scratch = pool_new(pool);
        Drawing drawing = drawing_of(scratch, graph->gallery, node->game);
        add_json_moves(&whole, graph, node, &drawing, names);
        report_drawing_json(&whole, &drawing);
        pool_free(scratch);
        output_byte(&whole, '}');
    }
    output_byte(&whole, ']');
    json_truth_member(&whole, "complete", !graph->is_cut);
    report_grounds_json(&whole, graph->grounds);
    output_byte(&whole, '}');
    text_add_bytes(&output->text, whole.text.bytes.items, whole.text.bytes.count);
    text_free(&whole.text);
}
