/* The numbers that a law may use to speak of a value: a number itself, or some summaries of a list.
 */
#ifndef GRUNDY_FEATURES_H
#define GRUNDY_FEATURES_H

#include "runtime/analysis/guess/law.h"
#include "runtime/value/value.h"

typedef VEC(Quantity) Quantities;

/* Describes the features of a variable whose values are like `sample`. */
void features_name(Pool *pool, const char *name, Value sample, Quantities *quantities);

/* Appends their values, in the same order. Returns false if the value is of another type than the
 * sample, or is not made of numbers. */
bool features_measure(Pool *pool, Value value, Value sample, Integers *numbers);

#endif
