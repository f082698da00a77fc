#include "runtime/report/answers/check.h"

#include <inttypes.h>

#include "runtime/report/diagnostic.h"
#include "runtime/report/json.h"
#include "runtime/report/table/cell.h"

static const struct {
    const char *name, *mark;
} statuses[] = {
    [CLAIM_HOLDS] = {"holds", "ok     "},
    [CLAIM_FALSE] = {"false", "FALSE  "},
    [CLAIM_EMPTY] = {"empty", "EMPTY  "},
    [CLAIM_ERROR] = {"error", "ERROR  "},
};

static bool trusted_symmetry(const CheckResult *result) {
    bool trusted = false;
    for (size_t i = 0; i < result->claims.count; i++) {
        trusted |= result->claims.items[i].trusted_symmetry;
    }
    return trusted;
}

static void add_counterexample(Output *output, const ClaimResult *result) {
    if (result->heading.variable_count > 0) {
        output_add(output, "       counterexample: ");
        report_keys(output, result->heading, result->bindings);
        output_byte(output, '\n');
    }
    if (result->has_sides) {
        output_add(output, "       left side:  ");
        output_value(output, result->heading.store, result->left, PRINT_BRIEF);
        output_add(output, "\n       right side: ");
        output_value(output, result->heading.store, result->right, PRINT_BRIEF);
        output_byte(output, '\n');
    }
}

void report_claim(Output *output, const ClaimResult *result) {
    const Query *claim = result->claim;
    bool holds = result->status == CLAIM_HOLDS;
    output_styled(output, holds ? STYLE_GOOD : STYLE_BAD, statuses[result->status].mark);
    if (!holds || claim->title == NULL) {
        output_styled(output, STYLE_PLAIN, claim->span.source->name);
        OUTPUT_PRINTF(output, ":%" PRId64 ": ", span_place(claim->span).line);
    }
    output_styled(output, STYLE_PLAIN, claim->title ? claim->title : "claim");
    if (holds) {
        output_add(output, " (");
        output_count(output, result->cases, "case");
        output_byte(output, ')');
    }
    output_add(output, result->trusted_symmetry ? ", if the file's symmetry is true\n" : "\n");
    if (result->status == CLAIM_FALSE) {
        add_counterexample(output, result);
    } else if (result->status == CLAIM_EMPTY) {
        output_add(output, "       its clauses give no binding, so nothing was tested\n");
    }
}

void report_check(Output *output, const CheckResult *result) {
    int64_t claims = (int64_t)result->claims.count;
    int64_t holding = check_count_holding(result);
    output_styled(output, STYLE_BOLD, result->file);
    output_add(output, ": ");
    if (claims == 0) {
        output_add(output, "no claims");
    } else {
        if (holding < claims) {
            OUTPUT_PRINTF(output, "%" PRId64 " of ", claims - holding);
        }
        output_count(output, claims, "claim");
        output_add(output, holding < claims ? " failed" : claims == 1 ? " holds" : " hold");
        output_add(output, trusted_symmetry(result) ? ", using the file's unproved symmetry" : "");
    }
    if (check_count_findings(result, false) > 0) {
        output_add(output, "; a symmetry or a formula is false");
    }
    if (result->objection != NULL) {
        output_add(output, "; it does not count as an answer to the exercise");
    }
    if (check_count_findings(result, true) > 0) {
        output_add(output, "; ");
        output_count(output, check_count_findings(result, true), "warning");
    }
    output_add(output, ".\n");
}

static void add_claim_json(Output *output, const ClaimResult *result) {
    output_byte(output, '{');
    json_string_member(output, "title", result->claim->title);
    json_integer_member(output, "line", span_place(result->claim->span).line);
    json_string_member(output, "status", statuses[result->status].name);
    json_integer_member(output, "cases", result->cases);
    json_truth_member(output, "symmetry", result->trusted_symmetry);
    if (result->status == CLAIM_FALSE) {
        json_key(output, "counterexample");
        report_keys_json(output, result->heading, result->bindings);
    }
    if (result->status == CLAIM_FALSE && result->has_sides) {
        json_key(output, "left");
        json_value(output, result->heading.store, result->left);
        json_key(output, "right");
        json_value(output, result->heading.store, result->right);
    }
    output_byte(output, '}');
}

static void add_findings_json(Output *output, const CheckResult *result, bool are_warnings) {
    json_key(output, are_warnings ? "warnings" : "false_statements");
    output_byte(output, '[');
    for (size_t i = 0; i < result->findings.count; i++) {
        if (result->findings.items[i].is_warning == are_warnings) {
            json_item(output);
            report_diagnostic_json(output, &result->findings.items[i], 0);
        }
    }
    output_byte(output, ']');
}

void report_check_json(Output *output, const CheckResult *result) {
    output_byte(output, '{');
    json_string_member(output, "file", result->file);
    json_truth_member(output, "ok", check_has_passed(result));
    json_key(output, "claims");
    output_byte(output, '[');
    for (size_t i = 0; i < result->claims.count; i++) {
        json_item(output);
        add_claim_json(output, &result->claims.items[i]);
    }
    output_byte(output, ']');
    json_integer_member(output, "examined", result->examined);
    json_truth_member(output, "symmetry", trusted_symmetry(result));
    add_findings_json(output, result, false);
    add_findings_json(output, result, true);
    if (result->objection != NULL) {
        json_key(output, "objection");
        report_diagnostic_json(output, result->objection, 0);
    }
    if (result->error != NULL) {
        json_key(output, "error");
        report_diagnostic_json(output, result->error, 0);
    }
    output_byte(output, '}');
}
