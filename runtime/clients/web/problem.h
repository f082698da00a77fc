/* An error or a warning, as the page reads it (page/problems.ts). */
#ifndef GRUNDY_WEB_PROBLEM_H
#define GRUNDY_WEB_PROBLEM_H

#include "runtime/report/output.h"

/* One JSON object, with no line break. */
void problem_write(Output *output, const Diagnostic *diagnostic);

#endif
