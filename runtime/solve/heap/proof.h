/* The theorems that turn a repeat in the values into a period for ever, and what may be conjectured
 * where they do not reach. docs/theory.md has the proofs. */
#ifndef GRUNDY_SOLVE_HEAP_PROOF_H
#define GRUNDY_SOLVE_HEAP_PROOF_H

#include "runtime/solve/heap/certificate.h"

/* All zeros is "nothing proved yet". */
typedef struct {
    const char *theorem; /* NULL until a period is proved */
    Repeat repeat;
    int64_t bound;
    Certificate certificate; /* of period 0 unless the proof is by one */
    int64_t run;             /* unless 0, the values are 0, 1, 2, ... in runs this long, unstored */
    /* The last repeat whose certificates were tried, and how many of them failed. */
    Repeat doubted;
    int failures;
} Proof;

/* The proof that needs no values, of rules that take any of one range too long to compute through;
 * else nothing proved. */
Proof proof_at_sight(const HeapRules *rules);

/* The theorem that covers the rules, or NULL. */
const char *proof_theorem(const HeapRules *rules);

/* No proof is possible from fewer values than this; UNBOUNDED without a theorem. */
int64_t proof_least_bound(const HeapRules *rules);

/* Looks for a proof in the values, without allocating or failing. Short of one, returns the least
 * count at which a repeat now seen would be proved, if that is below `horizon`; else `horizon`. */
int64_t proof_review(Proof *proof, const HeapRules *rules, const HeapValues *values,
                     int64_t horizon);

/* Looks for a proof by certificate, which is more work. */
void proof_certify(Proof *proof, Pool *pool, const HeapRules *rules, const HeapValues *values);

/* Finds a repeat that has lasted long enough, and that no theorem is bound to settle. */
bool proof_conjecture(const HeapRules *rules, const HeapValues *values, Repeat *repeat);

/* The value of any heap from the preperiod on. It may exceed 64 bits. */
static inline Wide proof_value(const Proof *proof, const HeapValues *values, int64_t heap) {
    const Repeat repeat = proof->repeat;
    if (proof->run != 0) {
        return heap % repeat.period / proof->run;
    }
    const int64_t past = heap - repeat.preperiod;
    return heap_value(values, repeat.preperiod + past % repeat.period) +
           (Wide)(past / repeat.period) * repeat.saltus;
}

/* The theorem that may yet prove a conjecture from more values, or NULL if none can. */
const char *proof_hope(const Proof *proof, const HeapRules *rules, Repeat repeat);

#endif
