/* What `guess` has found. */
#ifndef GRUNDY_REPORT_GUESS_H
#define GRUNDY_REPORT_GUESS_H

#include "runtime/report/output.h"

typedef struct {
    const char *sg, *losing;  /* NULL where none was found */
    bool is_formula;          /* in the fields of a kind, rather than the variables of a query */
    bool is_proved;           /* the residue classes of a proved period */
    bool is_for_these_params; /* some param was not varied */
    bool needs_misere;        /* which the command line asked for */
    bool used_symmetry;
    int64_t observed, fitted, tested;
} Guess;

void report_guess(Output *output, const Guess *guess);
void report_guess_json(Output *output, const Guess *guess);

#endif
