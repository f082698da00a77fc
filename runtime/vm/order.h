/* Comparing and sorting values. Games are ordered by their kinds and fields, never by the order in
 * which they were met, so every solver sorts them alike. Values of different types fail. */
#ifndef GRUNDY_VM_ORDER_H
#define GRUNDY_VM_ORDER_H

#include "runtime/vm/machine.h"

/* Negative, zero or positive. */
int order_compare(Machine *machine, Value left, Value right);
bool order_equal(Machine *machine, Value left, Value right);
bool order_contains(Machine *machine, Value list, Value item);

Value order_sorted(Machine *machine, Value list);
/* Sorted, without repeats. */
Value order_set(Machine *machine, Value list);

#endif
