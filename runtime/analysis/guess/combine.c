/* Laws larger than any term of the bank, put together from two or more. */
#include "runtime/analysis/guess/trial.h"

enum {
    MOST_SELECTOR_COST = 5,
    MOST_BRANCH_COST = 6,
    MOST_CASES = 4,
    FEWEST_POINTS_IN_A_CASE = 2,
    MOST_ORDERED_COST = 3,
    MOST_PARTNERS = 12,
};

static Context *context_of(const Trial *trial) {
    return pool_context(trial->pool);
}

static LawTerm joined(const Trial *trial, TermType type, int32_t left, int32_t right) {
    const LawTerm *terms = trial->bank.terms.items;
    return (LawTerm){(uint8_t)type, (uint8_t)(terms[left].cost + terms[right].cost + 1), left,
                     right, 0};
}

/* Where an operator can be undone, one operand tells what the other must be. */
void combine_two(Trial *trial) {
    static const TermType pairs[][2] = {
        {TERM_ADD, TERM_SUBTRACT}, {TERM_SUBTRACT, TERM_ADD}, {TERM_XOR, TERM_XOR}};
    const Bank *bank = &trial->bank;
    for (size_t i = 0; i < bank->profiles.count && bank->terms.items[i].cost + 2 < trial->best.cost;
         i++) {
        context_spend(context_of(trial), 40);
        for (size_t k = 0; k < COUNT_OF(pairs); k++) {
            Profile other;
            int32_t left =
                profile_apply(pairs[k][1], 0, &trial->target, &bank->profiles.items[i], &other)
                    ? bank_find(bank, &other)
                    : -1;
            /* A pair that commutes is met in both orders. People write a ^ b, and n + 1. */
            const LawTerm *terms = bank->terms.items;
            if (left >= 0 && (pairs[k][0] == TERM_SUBTRACT || terms[i].type == TERM_CONSTANT ||
                              (terms[left].type != TERM_CONSTANT && (size_t)left <= i))) {
                trial_offer(trial, joined(trial, pairs[k][0], left, (int32_t)i));
            }
        }
    }
}

/* Cases. A selector is a term with few values; each value gets the cheapest term that fits there.
 */

typedef struct {
    int32_t value;
    uint32_t points;
} Class;

static uint32_t points_where(const Profile *a, const Profile *b) {
    uint32_t points = 0;
    for (int i = 0; i < BANK_POINTS; i++) {
        points |= (uint32_t)(a->at[i] == b->at[i]) << i;
    }
    return points;
}

/* Returns 0 if the profile has too many values, or one that is too rare to tell much about. */
static int classes_of(const Profile *profile, Class classes[MOST_CASES]) {
    int count = 0;
    for (int i = 0; i < BANK_POINTS; i++) {
        int at = 0;
        while (at < count && classes[at].value != profile->at[i]) {
            at++;
        }
        if (at == MOST_CASES) {
            return 0;
        }
        classes[at] = (Class){profile->at[i], (at < count ? classes[at].points : 0) | 1U << i};
        count += at == count;
    }
    for (int i = 0; i < count; i++) {
        if (__builtin_popcount(classes[i].points) < FEWEST_POINTS_IN_A_CASE) {
            return 0;
        }
    }
    return count;
}

typedef struct {
    Trial *trial;
    const uint32_t *matches; /* for each possible branch, the points where it gives the target */
    size_t branch_count;
} CaseSearch;

static int32_t find_branch(const CaseSearch *search, int32_t selector, Class class, int room) {
    Trial *trial = search->trial;
    size_t i = 0;
    for (; i < search->branch_count && trial->bank.terms.items[i].cost <= room; i++) {
        if ((search->matches[i] & class.points) == class.points &&
            trial_fits(trial, trial->bank.terms.items[i], selector, class.value)) {
            return (int32_t)i;
        }
    }
    context_spend(context_of(trial), (int64_t)i / 8);
    return -1;
}

static int32_t condition_for(Trial *trial, int32_t selector, int32_t value) {
    if (trial->bank.terms.items[selector].type >= TERM_EQUAL) {
        return selector;
    }
    int32_t constant = trial_part(trial, (LawTerm){.type = TERM_CONSTANT, .detail = value});
    return trial_part(trial, joined(trial, TERM_EQUAL, selector, constant));
}

static void try_selector(const CaseSearch *search, int32_t selector, const Profile *profile) {
    Trial *trial = search->trial;
    Class classes[MOST_CASES];
    int count = classes_of(profile, classes);
    if (count == 2 && classes[0].value > classes[1].value) { /* a comparison is true in the last */
        Class first = classes[0];
        classes[0] = classes[1];
        classes[1] = first;
    }
    int cost = trial->bank.terms.items[selector].cost;
    int32_t law = -1;
    for (int i = 0; count > 1 && i < count; i++) {
        int32_t branch = find_branch(search, selector, classes[i], trial->best.cost - cost - 2);
        if (branch < 0) {
            return;
        }
        cost += trial->bank.terms.items[branch].cost + (i > 0);
        law = i == 0
                  ? branch
                  : trial_part(trial, (LawTerm){TERM_IF, (uint8_t)cost, branch, law,
                                                condition_for(trial, selector, classes[i].value)});
    }
    if (law >= 0) {
        trial_offer(trial, trial->bank.terms.items[law]);
    }
}

static size_t terms_up_to(const Bank *bank, int cost) {
    return bank->ends[cost < bank->cost ? cost : bank->cost];
}

void combine_cases(Trial *trial) {
    Bank *bank = &trial->bank;
    size_t branch_count = terms_up_to(bank, MOST_BRANCH_COST);
    uint32_t *matches = POOL_ARRAY(bank->pool, uint32_t, branch_count);
    for (size_t i = 0; i < branch_count; i++) {
        matches[i] = points_where(&bank->profiles.items[i], &trial->target);
    }
    CaseSearch search = {trial, matches, branch_count};
    int32_t simplest = (int32_t)terms_up_to(bank, 1);
    for (int32_t pair = 0; pair < 2 * simplest * simplest; pair++) {
        LawTerm test = joined(trial, pair % 2 ? TERM_LESS : TERM_EQUAL, pair / 2 / simplest,
                              pair / 2 % simplest);
        Profile profile;
        profile_apply(test.type, 0, &bank->profiles.items[test.left],
                      &bank->profiles.items[test.right], &profile);
        if (bank->terms.items[test.left].type != TERM_CONSTANT) {
            try_selector(&search, trial_part(trial, test), &profile);
        }
    }
    for (size_t i = 0; i < terms_up_to(bank, MOST_SELECTOR_COST); i++) {
        if (bank->terms.items[i].type == TERM_REMAINDER ||
            bank->terms.items[i].type == TERM_QUANTITY) {
            try_selector(&search, (int32_t)i, &bank->profiles.items[i]);
        }
    }
    pool_release(bank->pool, matches);
}

/* Comparisons. */

static void offer_if_it_separates(Trial *trial, TermType type, int32_t left, int32_t right) {
    const Profile *profiles = trial->bank.profiles.items;
    context_spend(context_of(trial), 2);
    for (int i = 0; i < BANK_POINTS; i++) {
        int64_t truth = 0;
        term_apply(type, 0, profiles[left].at[i], profiles[right].at[i], &truth);
        if (truth != trial->target.at[i]) {
            return;
        }
    }
    trial_offer(trial, joined(trial, type, left, right));
}

/* The two sides of an equation agree wherever it holds, so they meet in a table hashed on that. */
static void try_equations(Trial *trial, TermType type) {
    const Bank *bank = &trial->bank;
    size_t count = bank->profiles.count;
    size_t bucket_count = 2 * count + 1;
    int32_t *firsts = POOL_ARRAY(bank->pool, int32_t, bucket_count + count);
    int32_t *nexts = firsts + bucket_count;
    for (size_t i = 0; i < count; i++) {
        context_spend(context_of(trial), 10);
        Profile agreeing = bank->profiles.items[i];
        for (int k = 0; k < BANK_POINTS; k++) {
            agreeing.at[k] = trial->target.at[k] == (type == TERM_EQUAL) ? agreeing.at[k] : 0;
        }
        int32_t *link = &firsts[profile_hash(&agreeing) % bucket_count];
        int partners = 0;
        for (; *link != 0; link = &nexts[*link - 1], partners++) {
            bool is_constant = bank->terms.items[*link - 1].type == TERM_CONSTANT;
            offer_if_it_separates(trial, type, is_constant ? (int32_t)i : *link - 1,
                                  is_constant ? *link - 1 : (int32_t)i);
        }
        *link = partners < MOST_PARTNERS ? (int32_t)i + 1 : 0;
    }
    pool_release(bank->pool, firsts);
}

void combine_comparisons(Trial *trial) {
    try_equations(trial, TERM_EQUAL);
    try_equations(trial, TERM_NOT_EQUAL);
    int32_t count = (int32_t)terms_up_to(&trial->bank, MOST_ORDERED_COST);
    for (int32_t left = 0; trial->bank.cost <= MOST_ORDERED_COST && left < count; left++) {
        for (int32_t right = 0; right < count; right++) {
            offer_if_it_separates(trial, TERM_LESS, left, right);
            offer_if_it_separates(trial, TERM_AT_MOST, left, right);
        }
    }
}
