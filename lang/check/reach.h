/* Which definitions can reach which. */
#ifndef GRUNDY_LANG_CHECK_REACH_H
#define GRUNDY_LANG_CHECK_REACH_H

#include "lang/syntax/ast.h"

/* Sets is_recursive and solves. Returns all the program's definitions, each after those that it
 * calls, except where they call it back. */
Definition **reach_analyse(Pool *pool, const Program *program);

#endif
