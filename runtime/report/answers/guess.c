#include "runtime/report/answers/guess.h"

#include <string.h>

#include "runtime/report/json.h"

static void add_note(Output *output, const char *mark, bool is_so, const char *note) {
    if (is_so) {
        OUTPUT_PRINTF(output, "%s%s\n", mark, note);
    }
}

/* Line by line, since a line break is among the things that are made harmless. */
static void add_defs(Output *output, const char *mark, const char *defs) {
    for (const char *line = defs; line != NULL && *line != 0;) {
        size_t length = strcspn(line, "\n");
        output_add(output, mark);
        output_styled(output, STYLE_PLAIN,
                      pool_printf(output->text.pool, "%.*s", (int)length, line));
        output_byte(output, '\n');
        line += length + (line[length] != 0);
    }
}

static void add_hint(Output *output, const char *mark, const Hint *hint) {
    OUTPUT_PRINTF(output, "%s  %s = ", mark, hint->is_of_losses ? "losing" : "sg");
    output_styled(output, STYLE_BOLD, hint->law.expression);
    output_add(output, hint->where != NULL ? " where " : " except where ");
    output_styled(output, STYLE_PLAIN, hint->where != NULL ? hint->where : "");
    for (size_t i = 0; i < hint->exceptions.count; i++) {
        output_add(output, i > 0 ? " or " : "");
        output_styled(output, STYLE_PLAIN, hint->exceptions.items[i]);
    }
    output_add(output, " (");
    output_count(output, hint->rows, "value");
    output_add(output, ")\n");
    add_defs(output, pool_printf(output->text.pool, "%s    ", mark), hint->law.defs);
}

static bool ended(const Guess *guess, SearchEnd end) {
    return guess->of_values == end || guess->of_losses == end;
}

static void add_failure(Output *output, const Guess *guess, const char *mark) {
    OUTPUT_PRINTF(output, "%sNo formula found for ", mark);
    output_count(output, guess->observed, "value");
    output_add(output, guess->used_symmetry ? ", using the file's symmetry.\n" : ".\n");
    add_note(output, mark,
             guess->of_values != SEARCH_NOT_MADE && guess->of_losses != SEARCH_NOT_MADE,
             "None was found for the losing positions either.");
    add_note(output, mark, ended(guess, SEARCH_TOO_FEW_ROWS),
             "There is too little evidence to tell a law from chance: more positions may help.");
    add_note(output, mark, ended(guess, SEARCH_REFUTED),
             "What fitted the smaller positions failed on others.");
}

/* As in "for every m ≥ 1". */
static void add_scope(Output *output, const char *condition) {
    output_add(output,
               strstr(condition, " and ") || strchr(condition, '(') ? "whenever " : "for every ");
    Text text = text_new(output->text.pool);
    for (const char *at = condition; *at != 0; at++) {
        if (at[1] == '=' && (*at == '<' || *at == '>')) {
            text_add(&text, *at++ == '<' ? "≤" : "≥");
        } else {
            text_add_bytes(&text, at, 1);
        }
    }
    output_styled(output, STYLE_PLAIN, text_string(&text));
}

static void add_evidence(Output *output, const Guess *guess, const char *mark) {
    if (guess->is_proved_in_general) {
        OUTPUT_PRINTF(output, "%sBy induction on the moves, it is proved ", mark);
        add_scope(output, guess->condition);
        output_add(output, ".\n");
        return;
    }
    if (guess->is_by_induction && guess->settings == 1) {
        add_note(output, mark, true,
                 guess->is_for_these_params
                     ? "Proved for the present params, by induction on the moves."
                     : "Proved for every position, by induction on the moves.");
        return;
    }
    if (guess->is_proved) {
        add_note(output, mark, true, "Proved: it follows from a proved period.");
        return;
    }
    if (guess->is_proved_here && guess->settings == 1) {
        add_note(output, mark, true, "The values follow from a proved period.");
        return;
    }
    OUTPUT_PRINTF(output, "%sA conjecture: fitted on ", mark);
    output_count(output, guess->fitted, "value");
    OUTPUT_PRINTF(output, ", and then true for %lld more.\n", (long long)guess->tested);
    if (guess->settings > 1) {
        OUTPUT_PRINTF(output, "%sThose come from %lld settings of the params.\n", mark,
                      (long long)guess->settings);
    }
    if (guess->large > 0) {
        OUTPUT_PRINTF(output, "%sIt also agrees with %s", mark,
                      guess->is_formula ? "the moves of " : "");
        output_count(output, guess->large, guess->is_formula ? "large position" : "row");
        output_add(output, guess->is_formula ? ".\n" : " beyond the query's ranges.\n");
    }
    add_note(output, mark, guess->is_proved_here,
             guess->is_by_induction
                 ? "For the present params it is proved, by induction on the moves."
                 : "For the present params it is proved: it follows from a proved period.");
    add_note(output, mark, guess->large == 0, "It was not tested at any larger position.");
}

static void add_claim(Output *output, const Guess *guess, const char *mark) {
    add_evidence(output, guess, mark);
    if (guess->condition != NULL && !guess->is_proved_in_general) {
        OUTPUT_PRINTF(output, "%sIt is claimed only where ", mark);
        output_styled(output, STYLE_PLAIN, guess->condition);
        output_add(output, ".\n");
    }
    add_note(output, mark, guess->is_for_these_params,
             "Any param that it does not name is taken at its present value.");
}

static void add_success(Output *output, const Guess *guess, const char *mark) {
    add_note(output, mark, guess->sg == NULL && guess->of_values != SEARCH_NOT_MADE,
             "No law was found for the values, so this is for the losing positions.");
    if (guess->outcomes != NULL) {
        add_note(output, mark, true, "The law of the values:");
        add_claim(output, guess, pool_printf(output->text.pool, "%s  ", mark));
        add_note(output, mark, true, "The law of the losing positions:");
        add_claim(output, guess->outcomes, pool_printf(output->text.pool, "%s  ", mark));
    } else {
        add_claim(output, guess, mark);
    }
    add_note(output, mark, guess->used_symmetry && !(guess->is_proved && guess->is_by_induction),
             "The values use the file's symmetry, tested but not proved.");
    add_note(output, mark, guess->needs_misere,
             "It is for misère play: the file must say `misere`.");
    add_note(output, mark, guess->sg == NULL && !guess->is_formula,
             "It holds where the position is lost, or the query is 0 or true.");
}

void report_guess_notes(Output *output, const Guess *guess, const Hints *hints, const char *mark) {
    (guess->losing == NULL ? add_failure : add_success)(output, guess, mark);
    if (guess->refutation != NULL) {
        output_add(output, mark);
        output_styled(output, STYLE_PLAIN, guess->refutation);
        output_byte(output, '\n');
    }
    add_note(output, mark, hints->count > 0, "Seen in a part of the smaller positions:");
    for (size_t i = 0; i < hints->count; i++) {
        add_hint(output, mark, &hints->items[i]);
    }
}

static void add_law(Output *output, const Guess *guess) {
    if (guess->is_formula) {
        output_add(output, guess->sg != NULL ? "formula sg = " : "formula losing = ");
    }
    output_styled(output, STYLE_BOLD, guess->sg != NULL ? guess->sg : guess->losing);
    output_byte(output, '\n');
}

void report_guess(Output *output, const Guess *guess, const Hints *hints) {
    if (guess->losing != NULL) {
        add_law(output, guess);
        if (guess->outcomes != NULL) {
            add_law(output, guess->outcomes);
        }
        add_defs(output, "", guess->defs);
    }
    report_guess_notes(output, guess, hints, guess->losing != NULL ? "# " : "");
}

static const char *const END_NAMES[] = {[SEARCH_NOT_MADE] = NULL,
                                        [SEARCH_FOUND] = "found",
                                        [SEARCH_NO_LAW] = "none",
                                        [SEARCH_TOO_FEW_ROWS] = "too_few",
                                        [SEARCH_REFUTED] = "refuted"};

static void add_hints_json(Output *output, const Hints *hints) {
    json_key(output, "hints");
    output_byte(output, '[');
    for (size_t i = 0; i < hints->count; i++) {
        const Hint *hint = &hints->items[i];
        json_item(output);
        output_byte(output, '{');
        json_string_member(output, "of", hint->is_of_losses ? "losing" : "sg");
        json_string_member(output, "law", hint->law.expression);
        json_string_member(output, "defs", hint->law.defs);
        json_string_member(output, "where", hint->where);
        json_key(output, "exceptions");
        output_byte(output, '[');
        for (size_t j = 0; j < hint->exceptions.count; j++) {
            json_item(output);
            json_quoted(output, hint->exceptions.items[j]);
        }
        output_byte(output, ']');
        json_integer_member(output, "rows", hint->rows);
        output_byte(output, '}');
    }
    output_byte(output, ']');
}

static void add_claim_json(Output *output, const Guess *guess) {
    json_string_member(output, "condition", guess->condition);
    json_integer_member(output, "fitted", guess->fitted);
    json_integer_member(output, "tested", guess->tested);
    json_integer_member(output, "settings", guess->settings);
    json_integer_member(output, "large", guess->large);
    json_string_member(output, "status",
                       guess->is_proved ? "proved"
                       : guess->losing  ? "conjectured"
                                        : "none");
    json_truth_member(output, "proved_for_these_params", guess->is_proved_here);
    json_truth_member(output, "for_these_params", guess->is_for_these_params);
}

static void add_edit_json(Output *output, const Adoption *adoption) {
    json_key(output, "edit");
    output_byte(output, '{');
    json_string_member(output, "source", adoption->source);
    json_string_member(output, "statement", adoption->statement);
    json_string_member(output, "remarks", adoption->remarks);
    output_byte(output, '}');
}

void report_guess_json(Output *output, const Guess *guess, const Hints *hints,
                       const Adoption *adoption) {
    output_byte(output, '{');
    json_string_member(output, "sg", guess->sg);
    json_string_member(output, "losing", guess->losing);
    json_string_member(output, "defs", guess->defs);
    add_claim_json(output, guess);
    json_key(output, "losing_claim");
    if (guess->outcomes != NULL) {
        output_byte(output, '{');
        add_claim_json(output, guess->outcomes);
        output_byte(output, '}');
    } else {
        output_add(output, "null");
    }
    json_string_member(output, "sg_search", END_NAMES[guess->of_values]);
    json_string_member(output, "losing_search", END_NAMES[guess->of_losses]);
    json_string_member(output, "refutation", guess->refutation);
    json_truth_member(output, "symmetry", guess->used_symmetry);
    add_hints_json(output, hints);
    add_edit_json(output, adoption);
    output_byte(output, '}');
}
