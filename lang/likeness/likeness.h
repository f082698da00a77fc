/* Proves which changes of a position's boards and graphs its rules cannot notice. The argument is
 * in docs/likeness.md. */
#ifndef GRUNDY_LANG_LIKENESS_LIKENESS_H
#define GRUNDY_LANG_LIKENESS_LIKENESS_H

#include "lang/syntax/ast.h"

/* Sets the likeness of each of the program's kinds, and what stood in the way of more. */
void likeness_prove(const Program *program, Kind *kinds);

#endif
