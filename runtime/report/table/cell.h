/* A table's cells and keys, as text and as JSON. */
#ifndef GRUNDY_REPORT_TABLE_CELL_H
#define GRUNDY_REPORT_TABLE_CELL_H

#include "runtime/analysis/table/cell.h"
#include "runtime/report/grounds.h"

void report_cell(Output *output, Store *store, Cell cell);
void cell_json(Output *output, Store *store, Cell cell);

/* "a = 1, b = 2", and the same as a JSON object, where a name bound twice has its last value. */
void report_keys(Output *output, Heading heading, const Value *keys);
void report_keys_json(Output *output, Heading heading, const Value *keys);

/* A move's bindings, likewise. Where its kind has a figure, texts are strings, as vertices are. */
void report_bindings_json(Output *output, Store *store, const Move *move);

#endif
