#include "runtime/solve/heap/terms.h"

bool progression_clip(Progression *numbers, Wide low, Wide high) {
    if (low > numbers->last || high < numbers->first || low > high) {
        return false;
    }
    const int64_t step = numbers->step;
    if (low > numbers->first) {
        const int64_t past = step == 1 ? 0 : ((int64_t)low - numbers->first) % step;
        const Wide first = past == 0 ? low : low + step - past;
        if (first > numbers->last || first > high) {
            return false;
        }
        numbers->first = (int64_t)first;
    }
    if (high < numbers->last) {
        numbers->last = (int64_t)high - (step == 1 ? 0 : ((int64_t)high - numbers->first) % step);
    }
    return true;
}

/* Rounds down; the divisor is positive, and fits 64 bits. */
static Wide floor_quotient(Wide x, Wide divisor) {
    if (x >= 0 && x <= INT64_MAX) { /* narrow division is much faster */
        return (int64_t)x / (int64_t)divisor;
    }
    return x >= 0 ? x / divisor : -((-x + divisor - 1) / divisor);
}

bool progression_solve(Progression *numbers, Wide factor, Wide constant) {
    if (factor == 0) {
        return constant >= 0;
    }
    if (factor > 0) {
        return progression_clip(numbers, -floor_quotient(constant, factor), UNBOUNDED);
    }
    return progression_clip(numbers, 0, floor_quotient(constant, -factor));
}

/* The inverse of x modulo m, which are coprime. */
static Wide inverse(int64_t x, int64_t m) {
    Wide factor = 1, next_factor = 0;
    for (int64_t next = m; next != 0;) {
        const Wide later_factor = factor - x / next * next_factor;
        const int64_t later = x % next;
        factor = next_factor;
        next_factor = later_factor;
        x = next;
        next = later;
    }
    return (factor % m + m) % m;
}

bool progression_meet(Progression *numbers, Progression others) {
    if (!progression_clip(numbers, others.first, others.last)) {
        return false;
    }
    const int64_t divisor = (int64_t)common_divisor((uint64_t)numbers->step, (uint64_t)others.step);
    const int64_t gap = numbers->first - others.first;
    if (gap % divisor != 0) {
        return false;
    }
    /* Solve gap + steps * numbers->step = 0 modulo others.step. */
    const int64_t cycle = larger(others.step / divisor, 1);
    const Wide steps =
        (cycle - gap / divisor % cycle) * inverse(numbers->step / divisor, cycle) % cycle;
    const Wide first = numbers->first + steps * numbers->step;
    const Wide step = (Wide)numbers->step * cycle;
    if (first > numbers->last) {
        return false;
    }
    const int64_t last = numbers->last;
    if (first + step > last) {
        *numbers = (Progression){(int64_t)first, (int64_t)first, 1};
        return true;
    }
    *numbers = (Progression){(int64_t)first, UNBOUNDED, (int64_t)step};
    return progression_clip(numbers, first, last);
}

/* Kernels call this for every heap, so its helpers are compiled into it. */
__attribute__((flatten)) bool term_rests(const HeapTerm *term, int64_t heap, Progression *rests) {
    const Progression heaps = term->heaps;
    if (heap < heaps.first || heap > heaps.last ||
        (heaps.step != 1 && !progression_has(heaps, heap))) {
        return false;
    }
    Progression takes = term->takes;
    const int64_t most = heap - term_least_rest(term);
    if (!progression_clip(&takes, term->parts == 0 ? heap : 0, most)) {
        return false;
    }
    if (takes.last == UNBOUNDED) { /* only the very largest heap leaves a tail unclipped */
        takes.last = takes.first;
    }
    for (int i = 0; i < term->limit_count; i++) {
        const TakeLimit *limit = &term->limits[i];
        if (!progression_solve(&takes, limit->take, (Wide)limit->heap * heap + limit->constant)) {
            return false;
        }
    }
    *rests = (Progression){heap - takes.last, heap - takes.first, takes.step};
    return true;
}
