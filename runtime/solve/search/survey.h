/* What the memo knows of one option in the search's list, for couples.c. */
#ifndef GRUNDY_SOLVE_SEARCH_SURVEY_H
#define GRUNDY_SOLVE_SEARCH_SURVEY_H

#include "runtime/solve/search/path.h"

/* From this value on, ruling out one at a time costs more than looking at everything once. */
enum { COUPLE_LIMIT = 24 };

static inline uint32_t bit_for(uint64_t value) {
    return value < COUPLE_LIMIT ? UINT32_C(1) << value : 0;
}

typedef struct {
    uint64_t solved; /* the XOR of the solved parts */
    int unsolved_count;
    Position lightest, heaviest; /* of the others */
    uint32_t excluded;           /* by the heaviest */
    size_t end;
} OptionSurvey;

/* Only an option with several unsolved parts has them weighed. */
static inline void survey_add_unsolved(const Store *store, OptionSurvey *survey, Position part,
                                       uint32_t cell) {
    bool is_first = survey->unsolved_count++ == 0;
    uint64_t weight = is_first ? 0 : store_weight(store, part);
    if (is_first || weight < store_weight(store, survey->lightest)) {
        survey->lightest = part;
    }
    if (is_first || weight >= store_weight(store, survey->heaviest)) {
        survey->heaviest = part;
        survey->excluded = cell_exclusions(cell);
    }
}

/* Puts values in place of the solved parts. */
static inline OptionSurvey survey_option(Search *search, size_t start) {
    OptionSurvey survey = {.end = start};
    for (bool is_last = false; !is_last; survey.end++) {
        Position written = search->options.parts.items[survey.end];
        Position part = written & ~LAST_PART;
        is_last = (written & LAST_PART) != 0;
        uint32_t cell = part_is_value(part) ? CELL_TOO_LARGE : memo_get(search->memo, part);
        if (cell_is_solved(cell)) {
            survey.solved ^= cell - CELL_FIRST_VALUE;
            search->options.parts.items[survey.end] =
                (written & LAST_PART) | (cell - CELL_FIRST_VALUE);
        } else if (cell == CELL_TOO_LARGE) {
            survey.solved ^= path_solved_value(search, part);
        } else {
            survey_add_unsolved(search->solver->store, &survey, part, cell);
        }
    }
    return survey;
}

/* Whether the option is known not to have the value. */
static inline bool survey_rules_out(const OptionSurvey *survey, uint64_t value) {
    return survey->unsolved_count == 0
               ? survey->solved != value
               : survey->unsolved_count == 1 &&
                     (survey->excluded & bit_for(survey->solved ^ value)) != 0;
}

#endif
