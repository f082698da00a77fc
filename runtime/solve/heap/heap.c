/* Drives a kernel: how far to compute, when to look for a period, and when to stop. */
#include <inttypes.h>

#include "runtime/base/wording.h"
#include "runtime/solve/heap/state.h"

/* Work is counted in the context's units, of which a second has about this many. */
#define SECOND INT64_C(100000000)
/* More values than this are not stored, whatever the memory limit. */
#define MOST_HEAPS (INT64_C(1) << 40)

enum {
    FIRST_REVIEW = 16,
    MOST_EARLY_REVIEWS = 2,
    LEAST_SLICE = 256,
    LOOK_AHEAD = 1024,
    /* For a search for a period that was given no count. */
    DEFAULT_MOST_HEAPS = 1 << 29,
    DEFAULT_LEAST_HEAPS = 10000,
    CHEAP_HEAP_WORK = 8,
};

HeapSolver *heap_solver_new(Pool *pool, const HeapShape *shape, HeapOptions options) {
    HeapSolver *solver = POOL_NEW(pool, HeapSolver);
    solver->pool = pool;
    solver->context = pool_context(pool);
    solver->shape = shape;
    solver->rules = heap_rules_normalise(pool, shape);
    solver->kernel = kernel_new(pool, &solver->rules, options);
    solver->proof = proof_at_sight(&solver->rules);
    solver->locator =
        (Locator){.pool = pool, .values = &solver->kernel.values, .proof = &solver->proof};
    solver->slice = LEAST_SLICE;
    solver->next_review = solver->next_regular_review = FIRST_REVIEW;
    return solver;
}

void heap_keep(HeapSolver *solver, SequenceKeeper keeper) {
    solver->keeper = keeper;
}

const HeapValues *heap_values(const HeapSolver *solver) {
    return &solver->kernel.values;
}

bool heap_has_theorem(const HeapSolver *solver) {
    return proof_theorem(&solver->rules) != NULL;
}

static bool is_proved(const HeapSolver *solver) {
    return solver->proof.theorem != NULL;
}

bool heap_is_known(const HeapSolver *solver, int64_t heap) {
    return heap < solver->kernel.values.count || is_proved(solver);
}

/* The only place where the values grow. It works in slices of about a tenth of a second. `total`
 * is for the report of progress. */
static void compute_to(HeapSolver *solver, int64_t count, int64_t total) {
    Kernel *kernel = &solver->kernel;
    Context *context = solver->context;
    heap_values_replay(solver->pool, &kernel->values, &solver->keeper, count);
    while (kernel->values.count < count) {
        const int64_t done = kernel->values.count, before = context_work_done(context);
        context->progress = (Progress){"heaps", done, total};
        kernel_extend(kernel, smaller(count, done + solver->slice));
        context->progress = (Progress){"heaps", kernel->values.count, total};
        const int64_t work = context_work_done(context) - before;
        if (work > SECOND / 10) {
            solver->slice = larger(solver->slice / 2, LEAST_SLICE);
        } else if (work < SECOND / 20 && kernel->values.count - done == solver->slice) {
            solver->slice *= 2;
        }
        if (solver->keeper.grew != NULL) {
            solver->keeper.grew(solver->keeper.data, &kernel->values);
        }
    }
}

/* Looks for a proof, and decides when to look next. */
static void review(HeapSolver *solver) {
    const HeapValues *values = &solver->kernel.values;
    if (values->count >= solver->next_regular_review) {
        solver->next_regular_review = values->count + values->count / 8 + 1;
        solver->early_reviews = 0;
    }
    const int64_t regular = solver->next_regular_review;
    const int64_t promising = proof_review(&solver->proof, &solver->rules, values, regular);
    proof_certify(&solver->proof, solver->pool, &solver->rules, values);
    solver->next_review = solver->early_reviews++ < MOST_EARLY_REVIEWS ? promising : regular;
    context_spend(solver->context, heap_has_theorem(solver) ? values->count / 32 : 0);
}

/* Computes up to the next review, or to `count` if that comes first. */
static void advance(HeapSolver *solver, int64_t count, int64_t total) {
    compute_to(solver, smaller(count, solver->next_review), total);
    if (solver->kernel.values.count >= solver->next_review) {
        review(solver);
    }
}

static void allow_listing(HeapSolver *solver, int64_t heap) {
    solver->kernel.largest_asked = larger(solver->kernel.largest_asked, heap);
}

/* Whether there could be room for so many values, at a byte each or more. */
static bool could_store(const HeapSolver *solver, int64_t count) {
    const HeapValues *values = &solver->kernel.values;
    const Wide needed = ((Wide)count - values->capacity) * values->width;
    return count <= MOST_HEAPS && needed <= (Wide)pool_available(solver->pool);
}

_Noreturn static void fail_too_large(const HeapSolver *solver, int64_t heap, const char *reason) {
    fail_with(solver->context, GRUNDY_MEMORY_LIMIT,
              heap < MOST_HEAPS
                  ? SENTENCE(solver->context,
                             "[[raise the limit with {memory SIZE}, or ]]ask about a smaller heap")
                  : "ask about a smaller heap",
              "the values up to heap %" PRId64 " do not fit in memory%s", heap, reason);
}

static void compute_until_known(HeapSolver *solver, int64_t heap) {
    int64_t count = saturated((Wide)heap + 1);
    if (!could_store(solver, smaller(count, proof_least_bound(&solver->rules)))) {
        fail_too_large(solver, heap,
                       heap_has_theorem(solver)
                           ? ", nor do those that a proof of a period would need"
                           : ", and no theorem can prove a period for these rules");
    }
    allow_listing(solver, heap);
    /* Kernels work in blocks, so a caller that creeps forward is served a little ahead. */
    const int64_t done = solver->kernel.values.count;
    const int64_t ahead = done + smaller(done / 8, LOOK_AHEAD);
    if (!solver->rules.listed && count < ahead) {
        count = ahead;
    }
    const int64_t total = could_store(solver, count) ? count : 0;
    while (!heap_is_known(solver, heap)) {
        advance(solver, count, total);
    }
}

int64_t heap_sg(HeapSolver *solver, int64_t heap) {
    if (heap < 0) {
        fail(solver->context, NULL, "a heap cannot hold %" PRId64 " stones", heap);
    }
    if (!heap_is_known(solver, heap)) {
        compute_until_known(solver, heap);
    }
    const Wide value = heap_known_value(solver, heap);
    if (value > INT64_MAX) {
        fail(solver->context, "ask about a smaller heap",
             "the value of heap %" PRId64 " overflows 64 bits", heap);
    }
    return (int64_t)value;
}

void heap_compute(HeapSolver *solver, int64_t count) {
    if (count <= solver->kernel.values.count) {
        return;
    }
    if (!could_store(solver, count)) {
        fail_too_large(solver, count - 1, "");
    }
    allow_listing(solver, count - 1);
    compute_to(solver, count, count);
}

void heap_tabulate(HeapSolver *solver, int64_t count) {
    if (solver->kernel.method == &one_hot_method && could_store(solver, count)) {
        heap_compute(solver, count);
    } else if (!heap_is_known(solver, count - 1)) {
        compute_until_known(solver, count - 1);
    }
}

/* Whether a search without a count should go on, having done `work` in all, and `rate` for each
 * heap of its last step. */
static bool worth_going_on(const HeapSolver *solver, int64_t work, int64_t rate) {
    const HeapValues *values = &solver->kernel.values;
    if (values->count >= DEFAULT_MOST_HEAPS) {
        return false;
    }
    if (work < SECOND) {
        return true;
    }
    if (!heap_has_theorem(solver)) {
        return values->count < DEFAULT_LEAST_HEAPS && work < 4 * SECOND;
    }
    Repeat repeat;
    if (proof_conjecture(&solver->rules, values, &repeat) ||
        proof_least_bound(&solver->rules) > DEFAULT_MOST_HEAPS) {
        return false;
    }
    return work < 4 * SECOND || rate <= CHEAP_HEAP_WORK;
}

static void search_with_default_effort(void *data) {
    HeapSolver *solver = data;
    const HeapValues *values = &solver->kernel.values;
    const int64_t start = context_work_done(solver->context);
    int64_t work = 0, rate = 0;
    while (!is_proved(solver) && worth_going_on(solver, work, rate)) {
        const int64_t done = values->count, before = work;
        const int64_t count = smaller(solver->next_regular_review, DEFAULT_MOST_HEAPS);
        allow_listing(solver, count - 1);
        do {
            advance(solver, count, 0);
        } while (!is_proved(solver) && values->count < count);
        work = context_work_done(solver->context) - start;
        rate = (work - before) / larger(values->count - done, 1);
    }
}

PeriodReport heap_period(HeapSolver *solver, int64_t count) {
    Context *context = solver->context;
    if (solver->proof.run != 0) {
        heap_compute(solver, 1); /* a report has at least one value */
    } else if (count > 0) {
        allow_listing(solver, count - 1);
        while (!is_proved(solver) && solver->kernel.values.count < count) {
            advance(solver, count, count);
        }
        proof_certify(&solver->proof, solver->pool, &solver->rules, &solver->kernel.values);
    } else if (!context_try(context, search_with_default_effort, solver)) {
        if (context->error.kind != ERROR_LIMIT || context->error.code == GRUNDY_NO_MEMORY) {
            context_rethrow(context);
        }
        /* Running out of room just ends the search; if it was time that ran out, this fails. */
        context_poll(context);
    }
    if (solver->kernel.state == NULL && solver->kernel.values.count > 0) {
        /* Every value was a saved one; the method still has its own findings to report. */
        kernel_extend(&solver->kernel, solver->kernel.values.count);
    }
    return heap_report(solver);
}

PeriodReport heap_report(HeapSolver *solver) {
    const HeapValues *values = &solver->kernel.values;
    PeriodReport report = {.status = PERIOD_NONE, .theorem = proof_theorem(&solver->rules)};
    proof_review(&solver->proof, &solver->rules, values, values->count);
    Repeat repeat = solver->proof.repeat;
    if (is_proved(solver)) {
        report.status = PERIOD_PROVED;
        report.theorem = solver->proof.theorem;
        report.bound = solver->proof.bound;
    } else if (proof_conjecture(&solver->rules, values, &repeat)) {
        report.status = PERIOD_CONJECTURED;
        report.theorem = proof_hope(&solver->proof, &solver->rules, repeat);
    }
    if (report.status != PERIOD_NONE) {
        report.preperiod = repeat.preperiod;
        report.period = repeat.period;
        report.saltus = repeat.saltus;
    }
    kernel_report(&solver->kernel, &report);
    if (solver->proof.run != 0) {
        report.largest = (repeat.period - 1) / solver->proof.run;
        report.largest_at = report.largest * solver->proof.run;
    }
    return report;
}

HeapDescription heap_describe(HeapSolver *solver, Pool *pool) {
    return (HeapDescription){heap_rules_describe(&solver->rules, pool), solver->kernel.method->name,
                             proof_theorem(&solver->rules)};
}
