/* Reads a kind's shape from the text of its rules, under the machine's present params. Moves are
 * never sampled: what cannot be proved to fit is left to the general solver. */
#ifndef GRUNDY_LANG_SHAPE_SHAPE_H
#define GRUNDY_LANG_SHAPE_SHAPE_H

#include "lang/syntax/ast.h"
#include "runtime/shape/shape.h"

Shape shape_read(Pool *pool, Machine *machine, const KindNode *kind);

#endif
