#include "runtime/analysis/guess/law.h"

#include <string.h>

#include "runtime/analysis/guess/trial.h"
#include "runtime/base/integers.h"
#include "runtime/solve/period.h"

enum {
    MOST_FITTED = 400,
    MOST_TERMS = 600000,
    MOST_COST = 24,
    MOST_EXCEPTIONS = 12,
    LONGEST_GUESSED_TABLE = 200,
    /* Among so many pairs of terms, one would fit a few rows by chance. */
    FEWEST_ROWS_FOR_PAIRS = 40,
};

static const int64_t *inputs_of(const Evidence *evidence, size_t row) {
    return evidence->inputs + row * evidence->quantity_count;
}

int32_t trial_part(Trial *trial, LawTerm term) {
    VEC_PUSH(trial->bank.pool, &trial->bank.terms, term);
    return (int32_t)trial->bank.terms.count - 1;
}

static bool holds_at(const Trial *trial, LawTerm term, size_t row) {
    int64_t value = 0;
    context_spend(pool_context(trial->pool), 1 + term.cost / 2);
    return term_evaluate(trial->bank.terms.items, term, inputs_of(trial->evidence, row), &value) &&
           value == trial->evidence->targets[row];
}

bool trial_fits(Trial *trial, LawTerm term, int32_t selector, int64_t selected) {
    const LawTerm *terms = trial->bank.terms.items;
    for (size_t i = 0; i < trial->fitted; i++) {
        size_t row = trial->order[i];
        int64_t value = selected;
        if (row < trial->leading ||
            (selector >= 0 &&
             !term_evaluate(terms, terms[selector], inputs_of(trial->evidence, row), &value))) {
            continue;
        }
        if (value == selected && !holds_at(trial, term, row)) {
            return false;
        }
    }
    return true;
}

static void print_values(Text *text, const int64_t *values, int64_t count, bool are_truths) {
    text_add(text, count == 1 ? "" : "[");
    for (int64_t i = 0; i < count; i++) {
        text_add(text, i == 0 ? "" : ", ");
        if (are_truths) {
            text_add(text, values[i] ? "true" : "false");
        } else {
            text_add_integer(text, values[i]);
        }
    }
    text_add(text, count == 1 ? "" : "]");
}

/* "if n < 3 then [0, 1, 0][n] else " */
static void print_exceptions(Text *text, const char *name, const int64_t *values, int64_t first,
                             int64_t count, bool are_truths) {
    if (count == 0) {
        return;
    }
    text_printf(text, "if %s %s %lld then ", name, count == 1 ? "==" : "<",
                (long long)(count == 1 ? first : first + count));
    print_values(text, values, count, are_truths);
    if (count > 1 && first == 0) {
        text_printf(text, "[%s]", name);
    } else if (count > 1) {
        text_printf(text, "[%s %c %llu]", name, first > 0 ? '-' : '+',
                    (unsigned long long)magnitude(first));
    }
    text_add(text, " else ");
}

void trial_offer(Trial *trial, LawTerm term) {
    const Evidence *evidence = trial->evidence;
    if (term.cost >= trial->best.cost || !trial_fits(trial, term, -1, 0)) {
        return;
    }
    int exceptions = 0;
    for (size_t i = 0; i < evidence->count; i++) {
        size_t row = trial->order[i];
        if (!holds_at(trial, term, row)) {
            exceptions =
                row < trial->leading ? (int)larger(exceptions, (int64_t)row + 1) : MOST_COST;
        }
        if (term.cost + (exceptions > 0 ? exceptions + 2 : 0) >= trial->best.cost) {
            return;
        }
    }
    Text text = text_new(trial->pool);
    if (exceptions > 0) {
        print_exceptions(&text, evidence->quantities[0].text, evidence->targets,
                         evidence->inputs[0], exceptions, evidence->is_truth);
    }
    if (evidence->is_truth && term.type == TERM_CONSTANT) {
        text_add(&text, term.detail ? "true" : "false");
    } else {
        term_print(&text, trial->bank.terms.items, term, evidence->quantities);
    }
    trial->best.text = text_string(&text);
    trial->best.cost = term.cost + (exceptions > 0 ? exceptions + 2 : 0);
}

Law law_of_period(Pool *pool, const char *name, const int64_t *values, int64_t first,
                  int64_t preperiod, int64_t period, int64_t saltus) {
    bool has_slope = saltus % period == 0;
    int64_t *classes = POOL_ARRAY(pool, int64_t, (size_t)period);
    for (int64_t n = preperiod; n < preperiod + period; n++) {
        int64_t turns = (int64_t)floor_divide(n, period);
        classes[n - turns * period] =
            values[n - first] - (has_slope ? saltus / period * n : saltus * turns);
    }
    Text text = text_new(pool);
    print_exceptions(&text, name, values, first, preperiod - first, false);
    if (saltus != 0 && !has_slope) {
        text_printf(&text, "%s / %lld * %lld + ", name, (long long)period, (long long)saltus);
    } else if (saltus == period) {
        text_printf(&text, "%s + ", name);
    } else if (saltus != 0) {
        text_printf(&text, "%lld * %s + ", (long long)(saltus / period), name);
    }
    print_values(&text, classes, period, false);
    if (period > 1) {
        text_printf(&text, "[%s %% %lld]", name, (long long)period);
    }
    pool_release(pool, classes);
    return (Law){text_string(&text), (int)smaller(preperiod - first + period + 5, INT32_MAX), 0, 0};
}

const char *law_is_zero(Pool *pool, const char *law) {
    return pool_printf(pool, strncmp(law, "if ", 3) == 0 ? "(%s) == 0" : "%s == 0", law);
}

static bool is_sequence(const Evidence *evidence) {
    for (size_t i = 1; evidence->quantity_count == 1 && i < evidence->count; i++) {
        if ((Wide)evidence->inputs[i] - evidence->inputs[i - 1] != 1) {
            return false;
        }
    }
    return evidence->quantity_count == 1;
}

static void try_period(Trial *trial) {
    const Evidence *evidence = trial->evidence;
    int64_t first = evidence->inputs[0];
    PeriodReport report =
        period_conjecture(trial->bank.pool, evidence->targets, (int64_t)evidence->count, first);
    if (report.status == PERIOD_NONE ||
        report.preperiod - first + report.period > LONGEST_GUESSED_TABLE) {
        return;
    }
    Law law = law_of_period(trial->pool, evidence->quantities[0].text, evidence->targets, first,
                            report.preperiod, report.period, report.saltus);
    trial->best.text = law.text;
    trial->best.cost = (int)smaller(law.cost, MOST_COST);
    if (evidence->is_truth) {
        trial->best.text = pool_printf(trial->pool, "(%s) == 1", law.text);
    }
}

/* Shuffles the rows, always alike. For a truth, both answers take turns for as long as they last:
 * losing positions are rare, and a sample of none would say nothing. */
static size_t *shuffled_rows(Pool *pool, const Evidence *evidence) {
    size_t *order = POOL_ARRAY(pool, size_t, evidence->count);
    uint64_t random = 1;
    for (size_t i = 0; i < evidence->count; i++) {
        random = random * UINT64_C(6364136223846793005) + 1442695040888963407U;
        size_t other = (size_t)(random >> 33) % (i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    size_t next[2] = {0, 0};
    for (size_t i = 0; evidence->is_truth && i < BANK_POINTS && i < evidence->count; i++) {
        size_t *at = &next[i % 2];
        *at = (size_t)larger((int64_t)*at, (int64_t)i);
        while (*at < evidence->count && evidence->targets[order[*at]] != (int64_t)(i % 2)) {
            ++*at;
        }
        if (*at < evidence->count) {
            size_t row = order[*at];
            order[*at] = order[i];
            order[i] = row;
        }
    }
    return order;
}

/* Returns false if no fitted row has a target small enough for the bank. */
static bool choose_points(Trial *trial) {
    int count = 0;
    for (size_t i = 0; i < trial->fitted && count < BANK_POINTS; i++) {
        int64_t target = trial->evidence->targets[trial->order[i]];
        if (trial->order[i] >= trial->leading && target == (int32_t)target) {
            trial->bank.rows[count++] = trial->order[i];
        }
    }
    for (int i = 0; count > 0 && i < BANK_POINTS; i++) {
        trial->bank.rows[i] = trial->bank.rows[i % count];
        trial->target.at[i] = (int32_t)trial->evidence->targets[trial->bank.rows[i]];
    }
    return count > 0;
}

/* Once a law is known, a cheaper one is sought for just one round more. */
static void search(void *data) {
    Trial *trial = data;
    Bank *bank = &trial->bank;
    bool had_law = false;
    trial_offer(trial, (LawTerm){.type = TERM_CONSTANT, .cost = 1, .detail = trial->target.at[0]});
    while (bank->cost < MOST_BANK_COST && bank->cost + 1 < trial->best.cost && !had_law &&
           bank->profiles.count < bank->capacity) {
        had_law = trial->best.text != NULL && bank->cost >= 5;
        bank_grow(bank);
        if (trial->evidence->is_truth) {
            combine_comparisons(trial);
            continue;
        }
        int32_t found = bank_find(bank, &trial->target);
        if (found >= 0) {
            trial_offer(trial, bank->terms.items[found]);
        }
        if (trial->evidence->count >= FEWEST_ROWS_FOR_PAIRS) {
            combine_two(trial);
        }
        combine_cases(trial);
    }
}

/* A longer law could merely spell out the rows: all of them, or the few that have the rarer truth.
 */
static int least_excessive_cost(const Evidence *evidence) {
    int64_t count = (int64_t)evidence->count;
    int64_t trues = 0;
    for (int64_t i = 0; evidence->is_truth && i < count; i++) {
        trues += evidence->targets[i];
    }
    int64_t telling = evidence->is_truth ? 3 + smaller(trues, count - trues) / 2 : count;
    return (int)smaller(MOST_COST, telling + 1);
}

Law law_find(Pool *pool, const Evidence *evidence, int64_t work) {
    size_t count = evidence->count;
    if (count < 3) {
        return (Law){0};
    }
    Pool *scratch = pool_new(pool);
    Trial trial = {.pool = pool, .evidence = evidence, .order = shuffled_rows(scratch, evidence)};
    /* On a part of so few rows, the bank would mistake different terms for one. */
    trial.fitted =
        count <= BANK_POINTS ? count : (size_t)smaller(MOST_FITTED, (int64_t)(count * 2 / 3));
    trial.leading =
        is_sequence(evidence) ? (size_t)smaller(MOST_EXCEPTIONS, (int64_t)count / 8) : 0;
    trial.best.cost = least_excessive_cost(evidence);
    trial.bank = (Bank){.pool = scratch, .evidence = evidence};
    trial.bank.capacity = (size_t)smaller(MOST_TERMS, (int64_t)(pool_available(pool) / 512));
    if (is_sequence(evidence)) {
        try_period(&trial);
    }
    if (choose_points(&trial)) {
        context_attempt(pool_context(pool), work, search, &trial);
    }
    pool_free(scratch);
    trial.best.fitted = (int64_t)trial.fitted;
    trial.best.tested = (int64_t)(count - trial.fitted);
    return trial.best;
}
