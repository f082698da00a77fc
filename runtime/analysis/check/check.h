/* Testing a file: its claims, and its rules, symmetries and formulas on small positions. */
#ifndef GRUNDY_ANALYSIS_CHECK_CHECK_H
#define GRUNDY_ANALYSIS_CHECK_CHECK_H

#include "runtime/analysis/table/cell.h"
#include "runtime/session/study.h"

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
    const Diagnostic *objection; /* why it is no answer to an exercise; may be NULL */
} CheckResult;

typedef void (*ClaimVisitor)(void *data, const ClaimResult *claim);

/* Turns the study to a copy, tells the findings, and sets the status. `visit` is shown each claim
 * as soon as it is tested; it may be NULL. An objection fails the check, whatever the claims say.
 */
CheckResult *check_run(Study *study, const Diagnostic *objection, ClaimVisitor visit, void *data);

int64_t check_count_holding(const CheckResult *result);
int64_t check_count_findings(const CheckResult *result, bool are_warnings);
bool check_has_passed(const CheckResult *result);

#endif
