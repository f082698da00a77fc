#include "runtime/report/answers/guess.h"

#include "runtime/report/json.h"

void report_guess(Output *output, const Guess *guess) {
    if (guess->losing == NULL) {
        output_add(output, "No formula found for ");
        output_count(output, guess->observed, "value");
        output_add(output, guess->used_symmetry ? ", using the file's symmetry.\n" : ".\n");
        return;
    }
    if (guess->is_formula) {
        output_add(output, guess->sg != NULL ? "formula sg = " : "formula losing = ");
    }
    output_styled(output, STYLE_BOLD, guess->sg != NULL ? guess->sg : guess->losing);
    if (guess->is_proved) {
        output_add(output, "\n# The residue classes of a proved period.\n");
    } else {
        output_add(output, "\n# A conjecture: fitted on ");
        output_count(output, guess->fitted, "value");
        OUTPUT_PRINTF(output, ", and then true for %lld more.\n", (long long)guess->tested);
    }
    if (guess->is_for_these_params) {
        output_add(output, "# Any param that it does not name is taken at its present value.\n");
    }
    if (guess->used_symmetry) {
        output_add(output, "# The values use the file's symmetry, tested but not proved.\n");
    }
    if (guess->needs_misere) {
        output_add(output, "# It is for misère play: the file must say `misere`.\n");
    }
    if (guess->sg == NULL && !guess->is_formula) {
        output_add(output, "# It holds where the position is lost, or the query is 0 or true.\n");
    }
}

void report_guess_json(Output *output, const Guess *guess) {
    output_byte(output, '{');
    json_string_member(output, "sg", guess->sg);
    json_string_member(output, "losing", guess->losing);
    json_integer_member(output, "fitted", guess->fitted);
    json_integer_member(output, "tested", guess->tested);
    json_string_member(output, "status",
                       guess->is_proved ? "proved"
                       : guess->losing  ? "conjectured"
                                        : "none");
    json_truth_member(output, "for_these_params", guess->is_for_these_params);
    json_truth_member(output, "symmetry", guess->used_symmetry);
    output_byte(output, '}');
}
