/* A game graph as a picture in Graphviz's DOT, and as a table of transitions. */
#ifndef GRUNDY_REPORT_PICTURES_GRAPH_H
#define GRUNDY_REPORT_PICTURES_GRAPH_H

#include "runtime/analysis/graph/game_graph.h"
#include "runtime/report/table/cell.h"

void report_graph_dot(Output *output, Pool *pool, const GameGraph *graph);
void report_graph_csv(Output *output, Pool *pool, const GameGraph *graph);
void report_graph_json(Output *output, Pool *pool, const GameGraph *graph);

#endif
