/* The operators in full: every type and every failure. The machine does the common cases itself
 * and comes here for the rest. */
#ifndef GRUNDY_VM_OPERATORS_H
#define GRUNDY_VM_OPERATORS_H

#include "runtime/value/board/board.h"
#include "runtime/value/graph/graph_value.h"
#include "runtime/vm/machine.h"

/* OP_ADD to OP_MAX; the unary ones ignore `right`. */
Value operator_apply(Machine *machine, Opcode opcode, Value left, Value right);

Value operator_index(Machine *machine, Value list, Value index);
Value operator_slice(Machine *machine, Value list, Value first, Value last);
/* `changes` holds an index and a value for each. */
Value operator_update(Machine *machine, Value list, const Value *changes, int count);
void operator_unpack(Machine *machine, Value list, int count, Value *items);

/* Each returns the value's content, or fails with "<role> must be a number, not ...". */
int64_t expect_integer(Machine *machine, Value value, const char *role);
bool expect_truth(Machine *machine, Value value, const char *role);
const List *expect_list(Machine *machine, Value value, const char *role);
Board expect_board(Machine *machine, Value value, const char *role);
GraphView expect_graph(Machine *machine, Value value, const char *role);
Value expect_game(Machine *machine, Value value, const char *role);
/* A number that is not negative. */
int64_t expect_natural(Machine *machine, Value value, const char *role);

#endif
