#include "runtime/analysis/check/check.h"

#include "runtime/base/ahead.h"

/* The work for which claims check every use of a symmetry: about a second. */
enum { CHECKED_WORK = 5000000 };
enum { RETRIAL_WORK = 500000000 };

typedef struct {
    Study *study;
    CheckResult result;
    ClaimVisitor visit;
    void *data;
    ClaimResult claim; /* being tested */
} Checking;

static void keep_counterexample(Checking *checking, const Row *row) {
    ClaimResult *result = &checking->claim;
    size_t count = result->claim->variable_count;
    const char **names = POOL_ARRAY(checking->study->pool, const char *, count);
    Value *bindings = POOL_ARRAY(checking->study->pool, Value, count);
    for (size_t i = 0; i < count; i++) {
        names[i] = result->claim->variables[i].name;
        bindings[i] = value_keep(&checking->study->arena, row->variables[i]);
    }
    result->heading = (Heading){checking->study->store, names, count};
    result->bindings = bindings;
    result->has_sides = row->has_sides;
    if (row->has_sides) {
        result->left = value_keep(&checking->study->arena, row->left);
        result->right = value_keep(&checking->study->arena, row->right);
    }
}

static bool test_case(void *data, const Row *row) {
    Checking *checking = data;
    ClaimResult *result = &checking->claim;
    Context *context = checking->study->context;
    if (row->value.type != VALUE_TRUTH) {
        fail_at(context, result->claim->span, "compare it with something, as in sg(g) == 0",
                "a claim must be true or false, but this is %s", value_type_name(row->value));
    }
    context->progress = (Progress){"cases", ++result->cases, 0};
    result->status = row->value.integer ? CLAIM_HOLDS : CLAIM_FALSE;
    if (result->status == CLAIM_FALSE) {
        keep_counterexample(checking, row);
    }
    return result->status == CLAIM_HOLDS;
}

static void test_claim(void *data) {
    Checking *checking = data;
    session_run(checking->study->session, checking->claim.claim, test_case, checking);
}

static Diagnostic keep_error(Checking *checking) {
    const Error *error = &checking->study->context->error;
    return diagnostic_of_error(pool_copy(checking->study->pool, error, 1, sizeof *error));
}

/* An error in one claim leaves the others to be tested. */
static void note_claim_error(Checking *checking) {
    Diagnostic diagnostic = keep_error(checking);
    if (checking->result.error == NULL) {
        checking->result.error =
            pool_copy(checking->study->pool, &diagnostic, 1, sizeof diagnostic);
    }
    study_set_status(checking->study, checking->study->context->error.code);
    study_tell(checking->study, &diagnostic);
}

/* Claims are about the rules, so they are judged without a symmetry that has proved false. */
static bool drop_false_symmetries(Session *session) {
    SymmetryUse *symmetries = session_symmetries(session);
    if (!symmetries->were_refuted || symmetries->are_ignored) {
        return false;
    }
    symmetries->are_ignored = true;
    session_forget(session);
    return true;
}

static bool try_claim(Checking *checking, const Query *claim) {
    Context *context = checking->study->context;
    checking->claim = (ClaimResult){.claim = claim, .status = CLAIM_EMPTY};
    bool is_tested = context_try(context, test_claim, checking);
    if (!is_tested && context->error.kind != ERROR_INPUT) {
        context_rethrow(context);
    }
    checking->claim.status = is_tested ? checking->claim.status : CLAIM_ERROR;
    checking->claim.trusted_symmetry = session_symmetries(checking->study->session)->were_trusted;
    return is_tested;
}

/* A counterexample that leaned on a symmetry may be the symmetry's fault. */
static void retry_without_symmetries(Checking *checking) {
    Session *session = checking->study->session;
    ClaimResult leaning = checking->claim;
    session_symmetries(session)->are_ignored = true;
    session_forget(session);
    checking->claim = (ClaimResult){.claim = leaning.claim, .status = CLAIM_EMPTY};
    if (attempt_ahead(checking->study->context, RETRIAL_WORK, test_claim, checking) !=
        ATTEMPT_DONE) {
        checking->claim = leaning;
        session_symmetries(session)->are_ignored = false;
    }
}

static void check_claim(Checking *checking, const Query *claim) {
    Study *study = checking->study;
    bool is_tested = try_claim(checking, claim);
    if (!is_tested && drop_false_symmetries(study->session)) {
        VEC_PUSH(study->pool, &checking->result.findings, keep_error(checking));
        is_tested = try_claim(checking, claim);
    }
    if (checking->claim.status == CLAIM_FALSE && checking->claim.trusted_symmetry) {
        retry_without_symmetries(checking);
    }
    VEC_PUSH(study->pool, &checking->result.claims, checking->claim);
    if (checking->visit != NULL) {
        checking->visit(checking->data, &checking->claim);
    }
    if (!is_tested) {
        note_claim_error(checking);
    }
}

int64_t check_count_findings(const CheckResult *result, bool are_warnings) {
    int64_t count = 0;
    for (size_t i = 0; i < result->findings.count; i++) {
        count += result->findings.items[i].is_warning == are_warnings;
    }
    return count;
}

int64_t check_count_holding(const CheckResult *result) {
    int64_t count = 0;
    for (size_t i = 0; i < result->claims.count; i++) {
        count += result->claims.items[i].status == CLAIM_HOLDS;
    }
    return count;
}

bool check_has_passed(const CheckResult *result) {
    return check_count_holding(result) == (int64_t)result->claims.count &&
           check_count_findings(result, false) == 0 && result->objection == NULL;
}

CheckResult *check_run(Study *study, const Diagnostic *objection, ClaimVisitor visit, void *data) {
    study_take_copy(study);
    Checking checking = {study, {.file = study->source->name}, .visit = visit, .data = data};
    CheckResult *result = &checking.result;
    result->objection = objection;
    session_symmetries(study->session)->first_checks = CHECKED_WORK;
    for (size_t i = 0; i < study->table->kind_count; i++) {
        result->examined += solver_examine(session_solver(study->session), study->pool,
                                           &study->table->kinds[i], &result->findings);
    }
    drop_false_symmetries(study->session);
    for (size_t i = 0; i < study->table->claim_count; i++) {
        check_claim(&checking, &study->table->claims[i]);
    }
    study_tell_pending(study);
    for (size_t i = 0; i < result->findings.count; i++) {
        study_tell(study, &result->findings.items[i]);
    }
    if (objection != NULL) {
        study_tell(study, objection);
    }
    study_set_status(study, check_has_passed(result) ? GRUNDY_OK : GRUNDY_FALSE);
    return pool_copy(study->pool, result, 1, sizeof *result);
}
