#include "runtime/report/answers/period.h"

#include <inttypes.h>
#include <string.h>

#include "runtime/report/grounds.h"
#include "runtime/report/json.h"

static const char *const status_names[] = {
    [PERIOD_NONE] = "none", [PERIOD_CONJECTURED] = "conjectured", [PERIOD_PROVED] = "proved"};

static bool has_largest(const PeriodAnswer *answer) {
    return answer->report.computed > 0 && !answer->of_outcomes && !answer->has_infinite;
}

static const char *item_name(const PeriodAnswer *answer, const char *usual) {
    if (answer->of_outcomes) {
        return "outcome";
    }
    return answer->of_margins ? "margin" : usual;
}

void report_theorem(Output *output, const char *name) {
    OUTPUT_PRINTF(output, "%s%s", name, strstr(name, "certificate") != NULL ? "" : " theorem");
}

static void add_computed(Output *output, const PeriodAnswer *answer) {
    output_count(output, answer->report.computed, item_name(answer, "value"));
}

/* What researchers record about a game that is still open. */
static void add_records(Output *output, const PeriodAnswer *answer) {
    const PeriodReport *report = &answer->report;
    if (has_largest(answer)) {
        OUTPUT_PRINTF(output, "  The largest value is %" PRId64 ", first at %" PRId64 ".\n",
                      report->largest, report->largest_at);
    }
    if (report->has_mask) {
        OUTPUT_PRINTF(output, "  Under the mask 0x%" PRIx32 "%s there %s ", report->mask,
                      report->mask_uses_parity ? " with the heap's parity" : "",
                      report->rare_count == 1 ? "is" : "are");
        output_count(output, report->rare_count, "rare heap");
        OUTPUT_PRINTF(output, ", the last at %" PRId64 ".\n", report->last_rare);
    }
}

static void add_law(Output *output, const PeriodAnswer *answer) {
    const PeriodReport *report = &answer->report;
    const char *name = item_name(answer, "G");
    OUTPUT_PRINTF(output, "  %s(n + %" PRId64 ") = %s(n)", name, report->period, name);
    if (report->saltus != 0) {
        OUTPUT_PRINTF(output, " %c %" PRIu64, report->saltus < 0 ? '-' : '+',
                      report->saltus < 0 ? 0 - (uint64_t)report->saltus : (uint64_t)report->saltus);
    }
    OUTPUT_PRINTF(output, " for every n ≥ %" PRId64 "%s.\n", report->preperiod,
                  report->status == PERIOD_PROVED ? "" : ", as far as was computed");
}

static void add_evidence(Output *output, const PeriodAnswer *answer) {
    const PeriodReport *report = &answer->report;
    if (report->status == PERIOD_PROVED) {
        output_add(output, "  By the ");
        report_theorem(output, report->theorem);
        output_add(output, ", from ");
        add_computed(output, answer);
        output_add(output, ".\n");
        return;
    }
    output_add(output, "  Seen in ");
    add_computed(output, answer);
    if (report->theorem != NULL) {
        output_add(output, "; the ");
        report_theorem(output, report->theorem);
        output_add(output, " does not prove it from these.\n");
    } else {
        output_add(output, "; no theorem here covers this sequence.\n");
    }
}

static void add_period(Output *output, const PeriodAnswer *answer) {
    const PeriodReport *report = &answer->report;
    if (report->status == PERIOD_NONE) {
        output_styled(output, STYLE_BOLD, "No period");
        output_add(output, " in ");
        add_computed(output, answer);
        output_add(output, ".\n");
        if (report->computed < CONJECTURE_LEAST_COUNT) {
            OUTPUT_PRINTF(output, "  That is too few for a conjecture, which takes %d or more.\n",
                          CONJECTURE_LEAST_COUNT);
        }
        add_records(output, answer);
        return;
    }
    OUTPUT_PRINTF(output, "Period %" PRId64 ", preperiod %" PRId64, report->period,
                  report->preperiod);
    if (report->saltus != 0) {
        OUTPUT_PRINTF(output, ", saltus %" PRId64, report->saltus);
    }
    output_add(output, ": ");
    output_styled(output, report->status == PERIOD_PROVED ? STYLE_GOOD : STYLE_NOTICE,
                  status_names[report->status]);
    output_add(output, ".\n");
    add_law(output, answer);
    add_evidence(output, answer);
}

void report_period(Output *output, const PeriodAnswer *answer) {
    add_period(output, answer);
    report_symmetry(output, answer->used_symmetry);
}

void report_period_json(Output *output, const PeriodAnswer *answer) {
    const PeriodReport *report = &answer->report;
    bool is_found = report->status != PERIOD_NONE;
    output_byte(output, '{');
    json_string_member(output, "status", status_names[report->status]);
    json_optional_member(output, "preperiod", is_found, report->preperiod);
    json_optional_member(output, "period", is_found, report->period);
    json_optional_member(output, "saltus", is_found, report->saltus);
    json_integer_member(output, "computed", report->computed);
    json_string_member(output, "theorem", report->status == PERIOD_PROVED ? report->theorem : NULL);
    json_optional_member(output, "largest", has_largest(answer), report->largest);
    json_optional_member(output, "largest_at", has_largest(answer), report->largest_at);
    json_truth_member(output, "symmetry", answer->used_symmetry);
    if (report->has_mask) {
        json_integer_member(output, "mask", report->mask);
        json_truth_member(output, "mask_uses_parity", report->mask_uses_parity);
        json_integer_member(output, "rare_count", report->rare_count);
        json_integer_member(output, "last_rare", report->last_rare);
    }
    output_byte(output, '}');
}
