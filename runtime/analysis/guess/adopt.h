/* The text of a game with a guessed law written into it. */
#ifndef GRUNDY_ANALYSIS_GUESS_ADOPT_H
#define GRUNDY_ANALYSIS_GUESS_ADOPT_H

#include "runtime/analysis/guess/guess.h"
#include "runtime/session/params.h"

typedef struct {
    const char *source;    /* the whole new text; NULL if the law cannot go into it */
    const char *statement; /* "formula" or "claim"; NULL likewise */
    const char *remarks;   /* sentences on what else changes, or on why nothing can; may be empty */
} Adoption;

/* The params that have been set from outside the text. Ask before the search, which sets all. */
Setup adopt_outside_params(Study *study);

/* `load` is how the game was loaded. Only an interruption makes it fail: the law stands without. */
Adoption adopt_law(Study *study, const LoadRequest *load, const Guess *guess, const Setup *outside);

#endif
