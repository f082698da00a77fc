/* The C for one kind's rules, or for a query, under the params in force.
 *
 * Only our own words and numbers go into it: no name or text of the user's does. Types are worked
 * out as it is written. An expression that has none, or uses what native code lacks, becomes a jump
 * to `give_up`, which is always right. */
#ifndef GRUNDY_LANG_GENERATE_H
#define GRUNDY_LANG_GENERATE_H

#include "lang/syntax/ast.h"
#include "runtime/vm/native/native.h"

/* Fills in its own part of `native`; the source lives in `scratch`. For rules, the lists in the
 * fields are taken to be nested as those of `sample` are. Returns NULL if the code would be too
 * long, or is for a query that uses what native code lacks. */
const char *generate_code(Pool *scratch, Machine *machine, const Program *program, Native *native,
                          Position sample);

/* The most that is spent on that. */
enum { GENERATING_WORK = 100000000 };

/* The first expression at which that source always gives up; NO_SPAN if there is none. */
Span generated_obstacle(const Native *native, const char *source);

#endif
