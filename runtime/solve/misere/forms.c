#include "runtime/solve/misere/forms.h"

#include <string.h>

#include "runtime/base/integers.h"

enum { FORM_OF_ONE = 0, WORK_PER_SUM = 6 };

typedef struct {
    const Summand *items;
    size_t count;
} Summands;

/* Valid until the next sum is made. */
static Summands terms_of(const Forms *forms, SumId sum) {
    const Summand *first = (const Summand *)interner_key(&forms->sum_keys, sum);
    return (Summands){first,
                      (size_t)((const Summand *)interner_key(&forms->sum_keys, sum + 1) - first)};
}

/* Valid until the next form is made. */
static FormOptions options_of(const Forms *forms, uint32_t form) {
    const uint32_t *key = (const uint32_t *)interner_key(&forms->form_keys, form);
    const uint32_t *end = (const uint32_t *)interner_key(&forms->form_keys, form + 1);
    return (FormOptions){key[0], key + 1, (size_t)(end - key) - 1};
}

static SumId option_at(const Forms *forms, FormOptions options, size_t index) {
    return index < options.heaps ? forms->heaps.items[index]
                                 : options.others[index - options.heaps];
}

Forms *forms_new(Pool *pool) {
    Forms *forms = POOL_NEW(pool, Forms);
    *forms = (Forms){pool, pool_context(pool), interner_new(pool), .sum_keys = interner_new(pool)};
    VEC_RESERVE(pool, &forms->draft, 1);
    VEC_PUSH(pool, &forms->heaps, forms_finish(forms));
    FormOptions of_one = {.heaps = 1};
    VEC_PUSH(pool, &forms->heaps, forms_with_options(forms, of_one, forms_survey(forms, of_one)));
    return forms;
}

static void change_count(Forms *forms, uint32_t form, int64_t change) {
    VEC_RESERVE(forms->pool, &forms->draft, 1);
    Summand *end = forms->draft.items + forms->draft.count;
    Summand *at = forms->draft.items;
    while (at < end && at->form < form) {
        at++;
    }
    if (at == end || at->form != form) {
        memmove(at + 1, at, (size_t)(end - at) * sizeof *at);
        *at = (Summand){form, form == FORM_OF_ONE ? 1 : (uint32_t)change};
        forms->draft.count++;
    } else if (form == FORM_OF_ONE || at->count + change == 0) {
        memmove(at, at + 1, (size_t)(end - at - 1) * sizeof *at);
        forms->draft.count--;
    } else if (at->count + change > UINT32_MAX) {
        fail_limit(forms->context, "ask about a smaller position", "a sum has too many parts");
    } else {
        at->count = (uint32_t)(at->count + change);
    }
}

void forms_start(Forms *forms, SumId sum) {
    Summands terms = terms_of(forms, sum);
    forms->draft.count = 0;
    VEC_RESERVE(forms->pool, &forms->draft, terms.count);
    memcpy(forms->draft.items, terms.items, terms.count * sizeof(Summand));
    forms->draft.count = terms.count;
}

void forms_add(Forms *forms, SumId sum) {
    Summands terms = terms_of(forms, sum);
    for (size_t i = 0; i < terms.count; i++) {
        change_count(forms, terms.items[i].form, terms.items[i].count);
    }
}

void forms_remove(Forms *forms, SumId sum) {
    Summands terms = terms_of(forms, sum);
    for (size_t i = 0; i < terms.count; i++) {
        change_count(forms, terms.items[i].form, -(int64_t)terms.items[i].count);
    }
}

Traits forms_traits(const Forms *forms, SumId sum) {
    Summands terms = terms_of(forms, sum);
    PartCounts counts = {0};
    for (size_t i = 0; i < terms.count; i++) {
        part_counts_add(&counts, forms->records.items[terms.items[i].form].traits,
                        terms.items[i].count);
    }
    return part_counts_traits(&counts);
}

static SumFacts first_facts(const Forms *forms, SumId sum) {
    Summands terms = terms_of(forms, sum);
    int64_t length = 0;
    for (size_t i = 0; i < terms.count; i++) {
        length += forms->records.items[terms.items[i].form].length * terms.items[i].count;
    }
    Traits traits = forms_traits(forms, sum);
    Verdict verdict = traits.misere_value == 0 ? VERDICT_LOST : VERDICT_WON;
    return (SumFacts){(uint32_t)traits.sg, (uint16_t)smaller(length, UINT16_MAX),
                      traits.misere_value == VALUE_UNKNOWN ? VERDICT_OPEN : verdict};
}

SumId forms_finish(Forms *forms) {
    context_spend(forms->context, WORK_PER_SUM + (int64_t)forms->draft.count / 4);
    VEC_RESERVE(forms->pool, &forms->facts, 1);
    SumId sum = interner_add(&forms->sum_keys, (const uint8_t *)forms->draft.items,
                             forms->draft.count * sizeof(Summand));
    if (sum == forms->facts.count) {
        forms->facts.items[forms->facts.count++] = first_facts(forms, sum);
    }
    return sum;
}

Traits forms_survey(Forms *forms, FormOptions options) {
    size_t count = options.heaps + options.other_count;
    survey_begin(&forms->survey, forms->pool, count);
    for (size_t i = 0; i < count; i++) {
        survey_add(&forms->survey, forms_traits(forms, option_at(forms, options, i)));
    }
    return survey_end(&forms->survey);
}

SumId forms_with_options(Forms *forms, FormOptions options, Traits traits) {
    int64_t length = options.heaps;
    forms->key.count = 0;
    VEC_PUSH(forms->pool, &forms->key, options.heaps);
    for (size_t i = 0; i < options.other_count; i++) {
        VEC_PUSH(forms->pool, &forms->key, options.others[i]);
        length = larger(length, forms->facts.items[options.others[i]].length + 1);
    }
    VEC_RESERVE(forms->pool, &forms->records, 1);
    uint32_t form = interner_add(&forms->form_keys, (const uint8_t *)forms->key.items,
                                 forms->key.count * sizeof(SumId));
    if (form == forms->records.count) {
        forms->records.items[forms->records.count++] = (Form){traits, length};
    }
    forms->draft.count = 0;
    change_count(forms, form, 1);
    return forms_finish(forms);
}

SumId forms_heap(Forms *forms, uint32_t size) {
    for (uint32_t next = (uint32_t)forms->heaps.count; next <= size; next++) {
        forms_start(forms, forms_with_options(forms, (FormOptions){.heaps = next & ~1U},
                                              (Traits){next & ~1U, next & ~1U, TEMPER_FIRM}));
        forms_add(forms, forms->heaps.items[next & 1]);
        VEC_PUSH(forms->pool, &forms->heaps, forms_finish(forms));
    }
    return forms->heaps.items[size];
}

int64_t forms_heap_size(const Forms *forms, SumId sum) {
    uint32_t sg = forms->facts.items[sum].sg;
    return sg < forms->heaps.count && forms->heaps.items[sg] == sum ? (int64_t)sg : NOT_A_HEAP;
}

void forms_options(Forms *forms, SumId sum, uint32_t low, uint32_t high, SumIds *options) {
    for (size_t i = 0; i < terms_of(forms, sum).count; i++) {
        uint32_t form = terms_of(forms, sum).items[i].form;
        uint32_t rest = forms->facts.items[sum].sg ^ (uint32_t)forms->records.items[form].traits.sg;
        FormOptions moves = options_of(forms, form);
        size_t count = moves.heaps + moves.other_count;
        context_spend(forms->context, (int64_t)count / 4);
        for (size_t j = 0; j < count; j++) {
            SumId result = option_at(forms, moves, j);
            uint32_t sg = rest ^ forms->facts.items[result].sg;
            if (low <= sg && sg <= high) {
                forms_start(forms, sum);
                change_count(forms, form, -1);
                forms_add(forms, result);
                VEC_PUSH(forms->pool, options, forms_finish(forms));
            }
        }
    }
}
