/* The certificate that a period with a saltus lasts for ever, for rules without guards or unequal
 * parts. It is sufficient but not necessary; docs/theory.md has the proof. */
#ifndef GRUNDY_SOLVE_HEAP_CERTIFICATE_H
#define GRUNDY_SOLVE_HEAP_CERTIFICATE_H

#include "runtime/solve/heap/rules.h"
#include "runtime/solve/heap/values.h"
#include "runtime/solve/period.h"

/* G(n + period) = G(n) + saltus from `start` on, if the heaps below `bound` bear it out. */
typedef struct {
    int64_t start, period, saltus, bound;
} Certificate;

/* The claim to try for a repeat, with its period doubled so many times; false if there is none. */
bool certificate_propose(const HeapRules *rules, Repeat repeat, int doublings, Certificate *claim);

/* Checks a claim whose repeat holds in the values, which reach its bound. Also false if checking
 * would take too long. */
bool certificate_check(Pool *pool, const HeapRules *rules, const HeapValues *values,
                       Certificate claim);

typedef struct {
    int count;
    int64_t parts[MAX_HEAP_PARTS]; /* ascending */
} HeapOption;

/* An option of `heap`, which is at least the bound of a checked claim, of value `target`. It finds
 * one for every target below the heap's value. */
bool certificate_find_option(Context *context, const HeapRules *rules, const HeapValues *values,
                             Certificate claim, int64_t heap, int64_t target, HeapOption *found);

#endif
