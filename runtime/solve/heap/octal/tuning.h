/* The thresholds at which the splitting kernel changes method. They affect speed, never a value;
 * tests lower them to reach every path on short sequences, and read the tally to see that they did.
 */
#ifndef GRUNDY_SOLVE_HEAP_OCTAL_TUNING_H
#define GRUNDY_SOLVE_HEAP_OCTAL_TUNING_H

#include "runtime/solve/heap/kernels/splitting.h"

typedef struct {
    int64_t sparse_ratio;  /* a mask is used if at most one heap in this many is rare */
    int64_t marks;         /* pairs marked for each candidate value, before searching begins */
    int64_t dense_marks;   /* the same, before sweeping begins */
    int64_t first_block;   /* no blocks before this heap */
    int64_t block_quiet;   /* blocks start this many heaps after the last rare one */
    int64_t crew_quiet;    /* and a second thread this many, given as many still to compute */
    int64_t plane_bytes;   /* the most memory for the history that guessing reads */
    int64_t overflow_rate; /* planes are left out if they matter to one heap in this many */
    int64_t witness_reach; /* heaps of history that proving keeps as bitmaps; a multiple of 8 */
    int64_t proof_slice;   /* pairs that a proof may search before the limits are looked at */
} SplittingTuning;

typedef struct {
    int64_t dense_heaps, sparse_heaps, block_heaps; /* heaps by method */
    int64_t mask_changes, masks_dropped;
    int64_t crew_rounds;     /* rounds shared with a second thread */
    int64_t refuted_rounds;  /* rounds that held a new rare heap */
    int64_t ceiling_stops;   /* rounds that ended at a value too large for their tables */
    int64_t overflows;       /* guesses beyond the planes */
    int64_t distant_offsets; /* offsets planned that reach beyond the history */
    int64_t far_witnesses;   /* witnesses remembered that reach beyond the bitmaps */
    int64_t paused_proofs;
} SplittingTally;

SplittingTuning splitting_default_tuning(void);

/* Call it before the first splitting_extend. */
void splitting_tune(Splitting *kernel, const SplittingTuning *tuning);

const SplittingTally *splitting_tally(const Splitting *kernel);

#endif
