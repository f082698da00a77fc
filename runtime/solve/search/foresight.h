/* Looking one move ahead, to choose which option to try first. To show that an option has a value,
 * all its own options must be ruled out, so it is judged by those that are still open. That takes
 * as long as listing them, and so is done only where options have turned out to be dear. */
#ifndef GRUNDY_SOLVE_SEARCH_FORESIGHT_H
#define GRUNDY_SOLVE_SEARCH_FORESIGHT_H

#include "runtime/solve/search/survey.h"

enum { WEIGHT_CLASSES = 16 * 16 };

/* For each class of weights: how many questions there have been, and the positions they visited. */
typedef struct {
    int64_t questions[WEIGHT_CLASSES], visits[WEIGHT_CLASSES];
} Costs;

void costs_note(Costs *costs, uint64_t weight, int64_t visits);
bool costs_call_for_foresight(const Costs *costs, uint64_t weight);

/* Lower is better. `scale` is the weight of the position whose option it is. */
uint64_t foresight_rank(Search *search, const OptionSurvey *option, uint64_t sought,
                        uint64_t scale);

#endif
