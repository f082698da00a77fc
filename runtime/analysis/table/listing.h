/* The legal positions of a kind with every field up to a bound, in order. A number runs from 0, or
 * from minus the bound if it is signed; a list or a bag has at most that many such numbers. */
#ifndef GRUNDY_ANALYSIS_TABLE_LISTING_H
#define GRUNDY_ANALYSIS_TABLE_LISTING_H

#include "runtime/position/kind.h"

/* Returns 0 to stop, and else how many it has dealt with: this, and any that follow by counting up
 * a last field that is a number. The fields last until it returns. */
typedef int64_t (*FieldsVisitor)(void *data, const Value *fields);

/* A text field has no alphabet to run through, and a game field no order. */
bool listing_is_possible(const Kind *kind);

/* The bound that gives a screenful. */
int64_t listing_usual_bound(const Kind *kind);

/* How many sets of fields there are; 0 if that is not easily told. */
int64_t listing_size(const Kind *kind, int64_t bound);

/* Visits each set of fields, legal or not. */
void listing_run(Pool *pool, const Kind *kind, int64_t bound, FieldsVisitor visit, void *data);

#endif
