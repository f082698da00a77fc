/* Guesses a round of heaps: each gets the least common value that is not an option, which is right
 * unless a smaller rare value is missing too. Guesses are written to the values, past their count.
 *
 * Only guess_prepare allocates or fails. guess_early for one round may run on any thread while
 * guess_round works on the round before. */
#ifndef GRUNDY_OCTAL_GUESS_H
#define GRUNDY_OCTAL_GUESS_H

#include "runtime/solve/heap/octal/sequence.h"

typedef struct Guesser Guesser;

Guesser *guess_new(Sequence *sequence);

/* Forgets the guesses that were not kept. The first round starts after the known values. */
void guess_prepare(Guesser *guesser);

/* Notes that the guesses up to the count of the values have been kept, and makes room for three
 * rounds from there. Nothing else may be running. */
void guess_keep(Guesser *guesser);

/* Collects, for one block of the round at `start`, the options from heaps over a round before it.
 */
void guess_early(Guesser *guesser, int64_t start, int block);

/* Follows guess_early for each block. Returns the end of the guesses: `end`, unless a value is too
 * large for the tables. The values need room for the whole round. */
int64_t guess_round(Guesser *guesser, int64_t start, int64_t end);

#endif
