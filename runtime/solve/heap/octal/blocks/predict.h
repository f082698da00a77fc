/* Guesses a round of heaps: each gets the least common value that is not an option, which is right
 * unless a smaller rare value is missing too. Guesses are written to the values, past their count.
 *
 * Only predict_prepare allocates or fails. predict_early for one round may run on any thread while
 * predict_round works on the round before. */
#ifndef GRUNDY_SOLVE_HEAP_OCTAL_BLOCKS_PREDICT_H
#define GRUNDY_SOLVE_HEAP_OCTAL_BLOCKS_PREDICT_H

#include "runtime/solve/heap/octal/sequence.h"

typedef struct Predictor Predictor;

Predictor *predict_new(Sequence *sequence);

/* Forgets the guesses that were not kept. The first round starts after the known values. */
void predict_prepare(Predictor *predictor);

/* Notes that the guesses up to the count of the values have been kept, and makes room for three
 * rounds from there. Nothing else may be running. */
void predict_keep(Predictor *predictor);

/* Collects, for one block of the round at `start`, the options from heaps over a round before it.
 */
void predict_early(Predictor *predictor, int64_t start, int block);

/* Follows predict_early for each block. Returns the end of the guesses: `end`, unless a value is
 * too large for the tables. The values need room for the whole round. */
int64_t predict_round(Predictor *predictor, int64_t start, int64_t end);

#endif
