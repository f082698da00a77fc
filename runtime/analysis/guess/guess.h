/* The search for a closed form of a game's values, or else of its losing positions. */
#ifndef GRUNDY_ANALYSIS_GUESS_GUESS_H
#define GRUNDY_ANALYSIS_GUESS_GUESS_H

#include "runtime/analysis/table/rows.h"

typedef struct {
    const char *sg, *losing;  /* NULL where none was found */
    bool is_formula;          /* in the fields of a kind, rather than the variables of a query */
    bool is_proved;           /* the residue classes of a proved period */
    bool is_for_these_params; /* some param was not varied */
    bool needs_misere;        /* which the file does not say */
    bool used_symmetry;
    int64_t observed, fitted, tested;
} Guess;

/* It varies the params, so the study must have taken a copy. */
Guess guess_find(Study *study, RowsRequest request);

#endif
