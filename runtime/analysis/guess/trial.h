/* One search for a law: the bank, the rows, and the best law so far. */
#ifndef GRUNDY_ANALYSIS_GUESS_TRIAL_H
#define GRUNDY_ANALYSIS_GUESS_TRIAL_H

#include "runtime/analysis/guess/bank.h"

typedef struct {
    Pool *pool; /* for the law's text */
    const Evidence *evidence;
    Bank bank;
    Profile target;
    size_t *order; /* of the rows; the fitted ones come first */
    size_t fitted;
    size_t leading; /* so many rows at the start of a sequence may be exceptions */
    Law best;       /* until one is found, its cost is the least that is too much */
} Trial;

/* Adds a part of a law to the bank's terms, and returns its index. */
int32_t trial_part(Trial *trial, LawTerm term);

/* Whether a term gives the target on the fitted rows where `selector`, if it is not -1, has this
 * value. */
bool trial_fits(Trial *trial, LawTerm term, int32_t selector, int64_t selected);

/* Keeps the term if it is the cheapest so far, fits, and then passes the test of every other row.
 */
void trial_offer(Trial *trial, LawTerm term);

/* Ways to put a law together from the bank: combine.c */
void combine_two(Trial *trial);
void combine_cases(Trial *trial);
void combine_comparisons(Trial *trial);

#endif
