/* Proves a round of guesses, by finding a move to each rare value below each guess.
 *
 * Only witness_prepare allocates or fails; the rest may run on any one thread at a time. */
#ifndef GRUNDY_SOLVE_HEAP_OCTAL_BLOCKS_WITNESS_H
#define GRUNDY_SOLVE_HEAP_OCTAL_BLOCKS_WITNESS_H

#include "runtime/solve/heap/octal/sequence.h"

typedef struct Prover Prover;

Prover *witness_new(Sequence *sequence);

/* Makes room for values below the ceiling. */
void witness_prepare(Prover *prover, int64_t ceiling);

/* Starts on the guesses from `start`, a multiple of 8, up to `end`. The heaps before are right. */
void witness_begin(Prover *prover, int64_t start, int64_t end);

/* Works for a bounded time. Returns false if there is more to do. */
bool witness_continue(Prover *prover);

/* When it is done: the first heap whose guess is wrong, or else the end. */
int64_t witness_proved(const Prover *prover);

#endif
