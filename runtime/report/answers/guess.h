/* A guessed law, with its evidence. */
#ifndef GRUNDY_REPORT_ANSWERS_GUESS_H
#define GRUNDY_REPORT_ANSWERS_GUESS_H

#include "runtime/analysis/guess/adopt.h"
#include "runtime/analysis/guess/hints.h"
#include "runtime/report/output.h"

/* As lines that can be pasted into the file. */
void report_guess(Output *output, const Guess *guess, const Hints *hints);
void report_guess_json(Output *output, const Guess *guess, const Hints *hints,
                       const Adoption *adoption);

/* All but the law itself, with `mark` before each line to make it a comment. */
void report_guess_notes(Output *output, const Guess *guess, const Hints *hints, const char *mark);

#endif
