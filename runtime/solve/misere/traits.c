#include "runtime/solve/misere/traits.h"

#include <string.h>

enum { SEEN_NORMAL = 1, SEEN_MISERE = 2 };

void survey_begin(Survey *survey, Pool *pool, size_t most_options) {
    survey->seen.count = 0;
    VEC_RESERVE(pool, &survey->seen, most_options + 1);
    survey->seen.count = most_options + 1;
    memset(survey->seen.items, 0, survey->seen.count);
    survey->options = 0;
    survey->has_wild = survey->has_unknown = false;
}

void survey_add(Survey *survey, Traits option) {
    if ((uint64_t)option.sg < survey->seen.count) {
        survey->seen.items[option.sg] |= SEEN_NORMAL;
    }
    if ((uint64_t)option.misere_value < survey->seen.count) {
        survey->seen.items[option.misere_value] |= SEEN_MISERE;
    }
    survey->options++;
    survey->has_wild |= option.temper == TEMPER_WILD;
    survey->has_unknown |= option.misere_value == VALUE_UNKNOWN;
}

static int64_t least_unseen(const Survey *survey, uint8_t which) {
    int64_t value = 0;
    while (survey->seen.items[value] & which) {
        value++;
    }
    return value;
}

static Traits traits_with_values(int64_t sg, int64_t value, bool has_wild) {
    if (has_wild || (sg != value && sg + value != 1)) {
        return (Traits){sg, value, TEMPER_WILD};
    }
    return (Traits){sg, value, sg == value ? TEMPER_FIRM : TEMPER_FICKLE};
}

Traits survey_end(const Survey *survey) {
    if (survey->options == 0) {
        return TRAITS_OF_NOTHING;
    }
    int64_t value = survey->has_unknown ? VALUE_UNKNOWN : least_unseen(survey, SEEN_MISERE);
    return traits_with_values(least_unseen(survey, SEEN_NORMAL), value, survey->has_wild);
}

static uint64_t quick_survey_word(int64_t value, bool flag) {
    return ((uint64_t)value < QUICK_LIMIT ? UINT64_C(1) << value : 0) | (uint64_t)flag
                                                                            << QUICK_LIMIT;
}

QuickSurvey quick_survey_of_option(Traits option) {
    return (QuickSurvey){
        quick_survey_word(option.sg, option.temper == TEMPER_WILD),
        quick_survey_word(option.misere_value, option.misere_value == VALUE_UNKNOWN)};
}

Traits quick_survey_traits(QuickSurvey quick) {
    int64_t value = quick.misere >> QUICK_LIMIT ? VALUE_UNKNOWN : __builtin_ctzll(~quick.misere);
    return traits_with_values(__builtin_ctzll(~quick.normal), value, quick.normal >> QUICK_LIMIT);
}
