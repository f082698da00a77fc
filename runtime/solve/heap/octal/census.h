/* Counts the values, chooses the mask, and keeps the list of rare heaps. */
#ifndef GRUNDY_SOLVE_HEAP_OCTAL_CENSUS_H
#define GRUNDY_SOLVE_HEAP_OCTAL_CENSUS_H

#include "runtime/solve/heap/octal/sequence.h"

/* Counts the values that the kernel was given. */
void census_catch_up(Sequence *sequence);

/* Adds the next value to the sequence. On failure nothing is added. */
void census_append(Sequence *sequence, uint32_t value);

/* Counts heaps up to `end`, all common and below the span. It never allocates or fails. */
void census_count_common(Sequence *sequence, int64_t end);

/* Takes up, changes or drops the mask, if enough has happened since the last look. */
void census_review(Sequence *sequence);

/* Ignores the limits on time, since it often follows a failure on one. */
void census_report(Sequence *sequence, PeriodReport *report);

#endif
