/* What `guess` has found. */
#ifndef GRUNDY_REPORT_ANSWERS_GUESS_H
#define GRUNDY_REPORT_ANSWERS_GUESS_H

#include "runtime/analysis/guess/guess.h"
#include "runtime/report/output.h"

void report_guess(Output *output, const Guess *guess);
void report_guess_json(Output *output, const Guess *guess);

#endif
