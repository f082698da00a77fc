/* An explanation for people, and for programs. `pool` is for scratch. */
#ifndef GRUNDY_REPORT_EXPLAIN_EXPLANATION_H
#define GRUNDY_REPORT_EXPLAIN_EXPLANATION_H

#include "runtime/analysis/drawing/gallery.h"
#include "runtime/report/output.h"

void report_explanation(Output *output, Pool *pool, Gallery *gallery,
                        const Explanation *explanation);
void report_explanation_json(Output *output, Pool *pool, Gallery *gallery,
                             const Explanation *explanation);

#endif
