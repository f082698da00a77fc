/* What testing a file found. */
#ifndef GRUNDY_REPORT_CHECK_H
#define GRUNDY_REPORT_CHECK_H

#include "runtime/report/table/cell.h"

typedef enum {
    CLAIM_HOLDS,
    CLAIM_FALSE,
    CLAIM_EMPTY, /* it had no binding */
    CLAIM_ERROR,
} ClaimStatus;

typedef struct {
    const Query *claim;
    ClaimStatus status;
    int64_t cases;         /* tried, the counterexample included */
    bool trusted_symmetry; /* some values were taken from one, unchecked */
    /* The counterexample. */
    Heading heading;
    const Value *bindings;
    bool has_sides;
    Value left, right;
} ClaimResult;

typedef struct {
    const char *file;
    VEC(ClaimResult) claims;
    int64_t examined;        /* positions on which the rules, symmetries and formulas were tried */
    Diagnostics findings;    /* about those */
    const Diagnostic *error; /* the first that kept a claim from being tested; may be NULL */
} CheckResult;

/* The claims, symmetries and formulas that did not pass. */
int64_t check_failures(const CheckResult *result);

void report_claim(Output *output, const ClaimResult *result);
/* The closing line about a file. */
void report_check(Output *output, const CheckResult *result);
void report_check_json(Output *output, const CheckResult *result);

#endif
