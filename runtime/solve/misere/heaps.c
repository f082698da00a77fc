/* A heap is lost if it has a move, but none to a lost heap. Outcomes are computed from heap 0
 * upwards, until a period is proved. */
#include "runtime/solve/misere/heaps.h"

#include "runtime/solve/heap/rules.h"
#include "runtime/solve/plan.h"

enum { FEW_TAKES = 8, FIRST_REVIEW = 64, DEFAULT_WORK = 100000000, BYTES_PER_HEAP = 16 };

/* For each heap, how many of it, heap - step, heap - 2 step, ... are lost. Counts may wrap. */
typedef struct {
    int64_t step;
    VEC(uint32_t) counts;
} Stride;

struct MisereHeaps {
    Solver *solver;
    HeapRules rules;
    bool is_subtraction, has_kernel, has_theorem;
    Bytes lost;
    VEC(Stride) strides;
    int64_t next_review;
    Repeat repeat; /* of period 0 until one is proved */
    int64_t bound;
};

static bool same_takes(const HeapTerm *a, const HeapTerm *b) {
    return a->takes.first == b->takes.first && a->takes.last == b->takes.last &&
           a->takes.step == b->takes.step;
}

/* Each take may empty a heap, or none may: then it is the same game with one stone more. */
static bool is_subtraction(const HeapRules *rules) {
    if (rules->guarded || rules->splits) {
        return false;
    }
    size_t emptying = 0; /* terms are in order of parts */
    while (emptying < rules->term_count && rules->terms[emptying].parts == 0) {
        emptying++;
    }
    if (emptying == 0 && !rules->listed) {
        return true;
    }
    bool is_paired = 2 * emptying == rules->term_count && rules->first_heap == 0;
    for (size_t i = 0; i < emptying && is_paired; i++) {
        is_paired = same_takes(&rules->terms[i], &rules->terms[emptying + i]);
    }
    return is_paired;
}

static Stride *stride_of(const MisereHeaps *heaps, int64_t step) {
    for (size_t i = 0; i < heaps->strides.count; i++) {
        if (heaps->strides.items[i].step == step) {
            return &heaps->strides.items[i];
        }
    }
    return NULL;
}

MisereHeaps *misere_heaps_new(Solver *solver, const Kind *kind) {
    MisereHeaps *heaps = POOL_NEW(solver->pool, MisereHeaps);
    *heaps = (MisereHeaps){solver, .next_review = FIRST_REVIEW};
    const HeapShape *shape = plan_of(solver, kind)->shape.heap;
    if (shape == NULL) {
        return heaps;
    }
    heaps->rules = heap_rules_normalise(solver->pool, shape);
    const HeapRules *rules = &heaps->rules;
    heaps->is_subtraction = is_subtraction(rules);
    heaps->has_kernel = !rules->splits && !rules->listed;
    heaps->has_theorem = heaps->has_kernel && !rules->has_limits;
    for (size_t i = 0; i < rules->term_count; i++) {
        const HeapTerm *term = &rules->terms[i];
        if (term->parts == 1 && progression_size(term->takes) > FEW_TAKES &&
            stride_of(heaps, term->takes.step) == NULL) {
            VEC_PUSH(solver->pool, &heaps->strides, (Stride){.step = term->takes.step});
        }
    }
    return heaps;
}

bool misere_heaps_are_subtraction(const MisereHeaps *heaps) {
    return heaps->is_subtraction;
}

static bool any_is_lost(const MisereHeaps *heaps, Progression rests) {
    int64_t size = progression_size(rests);
    if (size > FEW_TAKES) {
        const uint32_t *counts = stride_of(heaps, rests.step)->counts.items;
        if (size <= UINT32_MAX) {
            return heaps->lost.items[rests.first] || counts[rests.last] != counts[rests.first];
        }
    }
    for (int64_t i = 0; i < size; i++) {
        if (heaps->lost.items[rests.first + i * rests.step]) {
            return true;
        }
    }
    return false;
}

static bool heap_is_lost(const MisereHeaps *heaps, int64_t heap) {
    bool has_move = false;
    for (size_t i = 0; i < heaps->rules.term_count; i++) {
        Progression rests;
        if (term_rests(&heaps->rules.terms[i], heap, &rests)) {
            has_move = true;
            if (any_is_lost(heaps, rests)) {
                return false;
            }
        }
    }
    return has_move;
}

static void add_heap(MisereHeaps *heaps) {
    Pool *pool = heaps->solver->pool;
    int64_t heap = (int64_t)heaps->lost.count;
    context_spend(heaps->solver->context, 1 + (int64_t)heaps->rules.term_count);
    bool is_lost = heap >= heaps->rules.first_heap && heap_is_lost(heaps, heap);
    for (size_t i = 0; i < heaps->strides.count; i++) {
        Stride *stride = &heaps->strides.items[i];
        stride->counts.count = (size_t)heap;
        VEC_PUSH(pool, &stride->counts,
                 is_lost + (heap < stride->step ? 0 : stride->counts.items[heap - stride->step]));
    }
    VEC_PUSH(pool, &heaps->lost, is_lost);
}

/* The bound of docs/theory.md, for one part. */
static int64_t bound_of(const HeapRules *rules, Repeat repeat) {
    Wide period = common_multiple(repeat.period, rules->cycle);
    Wide start = larger(repeat.preperiod, saturated((Wide)rules->last_exception + 1));
    return saturated(start + period + rules->largest_take + (rules->has_tail ? period : 0));
}

static void consider(void *data, Repeat repeat) {
    MisereHeaps *heaps = data;
    repeat.preperiod += heaps->rules.first_heap;
    int64_t bound = bound_of(&heaps->rules, repeat);
    if (heaps->repeat.period == 0 && bound <= (int64_t)heaps->lost.count) {
        heaps->repeat = repeat;
        heaps->bound = bound;
    }
}

static void review(MisereHeaps *heaps) {
    int64_t first = heaps->rules.first_heap;
    int64_t count = (int64_t)heaps->lost.count;
    heaps->next_review = count + count / 2 + 1;
    if (heaps->has_theorem && count > first) {
        PeriodSequence outcomes = {heaps->lost.items + first, 1, count - first};
        period_scan(outcomes, false, count, consider, heaps);
    }
}

/* Stops early at a proved period. */
static void compute_to(MisereHeaps *heaps, int64_t last) {
    while (heaps->repeat.period == 0 && (int64_t)heaps->lost.count <= last) {
        add_heap(heaps);
        heaps->solver->context->progress = (Progress){"heaps", (int64_t)heaps->lost.count, 0};
        if ((int64_t)heaps->lost.count >= heaps->next_review) {
            review(heaps);
        }
    }
}

bool misere_heaps_outcome(MisereHeaps *heaps, Position position, bool *is_lost) {
    if (!heaps->has_kernel) {
        return false;
    }
    int64_t heap = plan_heap_of(heaps->solver, position);
    int64_t least_bound = bound_of(&heaps->rules, (Repeat){heaps->rules.first_heap, 1, 0});
    int64_t needed = heaps->has_theorem ? smaller(heap, least_bound) : heap;
    if (needed - (int64_t)heaps->lost.count >
        (int64_t)(pool_available(heaps->solver->pool) / BYTES_PER_HEAP)) {
        return false;
    }
    compute_to(heaps, heap);
    if (heap >= (int64_t)heaps->lost.count) {
        heap = heaps->repeat.preperiod + (heap - heaps->repeat.preperiod) % heaps->repeat.period;
        grounds_add(&heaps->solver->grounds, (Grounds){.basis = BASIS_PERIOD});
    }
    *is_lost = heaps->lost.items[heap];
    return true;
}

typedef struct {
    MisereHeaps *heaps;
    int64_t last;
} PeriodRequest;

static void seek_period(void *data) {
    const PeriodRequest *request = data;
    int64_t affordable = DEFAULT_WORK / (4 + (int64_t)request->heaps->rules.term_count);
    compute_to(request->heaps, request->last < 0 ? affordable : request->last);
}

bool misere_heaps_period(MisereHeaps *heaps, int64_t last, PeriodReport *report) {
    if (!heaps->has_theorem) {
        return false;
    }
    Context *context = heaps->solver->context;
    bool finished = context_try(context, seek_period, &(PeriodRequest){heaps, last});
    review(heaps);
    *report = (PeriodReport){
        .status = heaps->repeat.period != 0 ? PERIOD_PROVED : PERIOD_NONE,
        .preperiod = heaps->repeat.preperiod,
        .period = heaps->repeat.period,
        .computed = larger((int64_t)heaps->lost.count - heaps->rules.first_heap, 0),
        .theorem = "one-heap periodicity",
        .bound = heaps->bound,
    };
    if (!finished) {
        context_rethrow(context);
    }
    return true;
}
