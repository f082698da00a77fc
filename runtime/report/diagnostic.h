/* Errors and warnings, for people and for programs. */
#ifndef GRUNDY_REPORT_DIAGNOSTIC_H
#define GRUNDY_REPORT_DIAGNOSTIC_H

#include "runtime/report/output.h"

/* Both count from 1; a column counts characters. */
typedef struct {
    int64_t line, column;
} Place;

/* The span must have a source. */
Place span_place(Span span);

/* A diagnostic as a client sees it, with its strings in `pool`. `lines_before` is 0 unless the
 * span's source is only a part of its file. */
grundy_problem problem_of(Pool *pool, grundy_status code, const Diagnostic *diagnostic,
                          int64_t lines_before);

void report_problem(Output *output, const grundy_problem *problem);
void report_problem_json(Output *output, const grundy_problem *problem);
void report_diagnostic_json(Output *output, const Diagnostic *diagnostic, int64_t lines_before);

/* Writes {"error": ...} as a line, in place of any answer left unfinished. Of a table that has
 * already reached the sink, the rows are closed and "error" becomes the last member. */
void report_failure_json(Output *output, const grundy_problem *problem);

#endif
