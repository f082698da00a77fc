/* A kind with one number field, seen as the sequence of its values. */
#include "runtime/base/integers.h"
#include "runtime/base/wording.h"
#include "runtime/solve/convention.h"
#include "runtime/solve/family/families.h"
#include "runtime/solve/plan.h"
#include "runtime/solve/search/search.h"
#include "runtime/vm/legality.h"

/* Without --to, search stops at whichever comes first: a second or two. */
enum { DEFAULT_WORK = 100000000, DEFAULT_LAST = 99999, LONGEST_ILLEGAL_START = 1 << 20 };

typedef struct {
    Solver *solver;
    const Kind *kind;
    int64_t last;
    PeriodReport *report;
    Pool *pool;
    int64_t first;
    Integers values;
} Sequence;

static void run_kernel(void *data) {
    Sequence *sequence = data;
    int64_t count = sequence->last == INT64_MAX ? INT64_MAX : sequence->last + 1;
    *sequence->report = heap_period(plan_of(sequence->solver, sequence->kind)->heap, count);
}

static void add_value(Sequence *sequence, int64_t heap, int64_t value) {
    VEC_PUSH(sequence->pool, &sequence->values, value);
    PeriodReport *report = sequence->report;
    if (report->computed++ == 0 || value > report->largest) {
        report->largest = value;
        report->largest_at = heap;
    }
}

/* Heaps are visited in order from 0. Returns false for an illegal one. */
static bool search_heap(Plan *plan, int64_t heap, int64_t *value) {
    Solver *solver = plan->solver;
    HeapValues *searched = &plan->searched;
    context_spend(solver->context, 1);
    heap_values_replay(solver->pool, searched, &plan->keeper, heap + 1);
    Position position = NO_POSITION;
    bool is_legal =
        machine_build(solver->machine, plan->kind, (Value[]){value_integer(heap)}, &position);
    if (is_legal && heap < searched->count) {
        search_remember(solver, position, heap_value(searched, heap));
    }
    *value = is_legal ? (plan->fill != NULL ? plan_sg : search_sg)(solver, position) : 0;
    if (plan->keeper.grew != NULL && heap == searched->count) {
        heap_values_reserve(solver->pool, searched, heap + 1, (uint32_t)*value);
        heap_value_set(searched, searched->count++, (uint32_t)*value);
        plan->keeper.grew(plan->keeper.data, searched);
    }
    return is_legal;
}

static void search_heaps(void *data) {
    Sequence *sequence = data;
    Solver *solver = sequence->solver;
    int64_t last = sequence->last < 0 ? DEFAULT_LAST : sequence->last;
    for (int64_t heap = 0; heap <= last; heap++) {
        int64_t value = 0;
        if (search_heap(plan_of(solver, sequence->kind), heap, &value)) {
            add_value(sequence, heap, value);
            solver->context->progress = (Progress){"heaps", heap, sequence->last + 1};
        } else if (sequence->values.count == 0 && heap < LONGEST_ILLEGAL_START) {
            sequence->first = heap + 1;
        } else {
            Value field = value_integer(heap);
            Illegality cause = legality_cause(solver->machine, sequence->kind, &field);
            fail_at(solver->context, cause.condition,
                    SENTENCE(solver->context, "give a query over the legal ones, as in %s",
                             SAMPLE(solver->context, "heap(2 * i) for i in 0..5000")),
                    "%s(%lld) is not legal, since %s, so the values do not make a sequence",
                    sequence->kind->name, (long long)heap, legality_reason(solver->pool, cause));
        }
    }
}

/* A checkpoint is kept by the search alone. */
static bool prove_by_family(const Plan *plan, int64_t last, bool of_outcomes,
                            PeriodReport *report) {
    Solver *solver = plan->solver;
    ProvedRow row = {0};
    if (!plan->may_have_family || plan->keeper.grew != NULL ||
        !families_prove_row(solver, solver->pool, &(RowName){.kind = plan->kind}, 0, last, &row)) {
        return false;
    }
    *report = row_report(solver->context, &row, of_outcomes);
    pool_release(solver->pool, row.values.items);
    return true;
}

static void run_search(void *data) {
    Sequence *sequence = data;
    if (prove_by_family(plan_of(sequence->solver, sequence->kind), sequence->last, false,
                        sequence->report)) {
        return;
    }
    Context *context = sequence->solver->context;
    int64_t work = sequence->last < 0 ? DEFAULT_WORK : INT64_MAX;
    context_finishes(context, work, search_heaps, sequence);
    *sequence->report = period_conjecture(sequence->pool, sequence->values.items,
                                          (int64_t)sequence->values.count, sequence->first);
}

static void report_kernel(void *data) {
    Sequence *sequence = data;
    *sequence->report = heap_report(plan_of(sequence->solver, sequence->kind)->heap);
}

void solver_period(Solver *solver, const Kind *kind, int64_t last, PeriodReport *report) {
    *report = (PeriodReport){0};
    bool has_kernel = plan_of(solver, kind)->heap != NULL;
    Sequence sequence = {solver, kind, last, report, .pool = pool_new(solver->pool)};
    bool finished = context_try(solver->context, has_kernel ? run_kernel : run_search, &sequence);
    pool_free(sequence.pool);
    if (finished) {
        return;
    }
    Error error = solver->context->error;
    if (has_kernel) {
        context_try(solver->context, report_kernel, &sequence);
    }
    solver->context->error = error;
    context_rethrow(solver->context);
}

void solver_proved_period(Solver *solver, const Kind *kind, PeriodReport *report) {
    const Plan *plan = plan_of(solver, kind);
    if (plan->heap != NULL && heap_has_theorem(plan->heap)) {
        solver_period(solver, kind, -1, report);
    } else {
        prove_by_family(plan, -1, false, report);
    }
}

static bool same_outcome(const Plan *plan, int64_t heap, int64_t other) {
    context_spend(plan->solver->context, 1);
    return (heap_sg(plan->heap, heap) == 0) == (heap_sg(plan->heap, other) == 0);
}

/* Divides the period by `factor` for as long as the outcomes still repeat. */
static void shorten_period(const Plan *plan, PeriodReport *report, int64_t factor) {
    while (report->period % factor == 0) {
        int64_t shorter = report->period / factor;
        for (int64_t i = 0; i < report->period - shorter; i++) {
            if (!same_outcome(plan, report->preperiod + i, report->preperiod + i + shorter)) {
                return;
            }
        }
        report->period = shorter;
    }
}

/* Outcomes repeat when values do, perhaps sooner and oftener. With a saltus, no value is 0 after
 * the first period. */
bool sequence_outcome_period(Solver *solver, const Kind *kind, int64_t last, PeriodReport *report) {
    const Plan *plan = plan_of(solver, kind);
    if (plan->heap == NULL || !heap_has_theorem(plan->heap)) {
        return prove_by_family(plan, last, true, report);
    }
    PeriodReport values;
    solver_period(solver, kind, last, &values);
    *report = (PeriodReport){.computed = values.computed, .theorem = values.theorem};
    if (values.status != PERIOD_PROVED) {
        return false;
    }
    PeriodReport found = {.status = PERIOD_PROVED,
                          .preperiod = values.preperiod + (values.saltus != 0 ? values.period : 0),
                          .period = values.saltus != 0 ? 1 : values.period,
                          .computed = values.computed,
                          .theorem = values.theorem,
                          .bound = values.bound};
    for (int64_t factor = 2; factor <= found.period; factor++) {
        context_spend(solver->context, 1);
        shorten_period(plan, &found, factor);
    }
    int64_t first = plan->shape.heap->first_heap;
    found.preperiod = larger(found.preperiod, first);
    while (found.preperiod > first &&
           same_outcome(plan, found.preperiod - 1, found.preperiod - 1 + found.period)) {
        found.preperiod--;
    }
    *report = found;
    return true;
}

const HeapValues *solver_sequence(Solver *solver, const Kind *kind, int64_t count,
                                  int64_t *first_legal) {
    Plan *plan = plan_of(solver, kind);
    if (plan->heap != NULL) {
        heap_tabulate(plan->heap, count);
        *first_legal = plan->shape.heap->first_heap;
        return heap_values(plan->heap)->count >= count ? heap_values(plan->heap) : NULL;
    }
    for (int64_t heap = 0, value = 0; plan->keeper.grew != NULL && heap < count; heap++) {
        solver->context->progress = (Progress){"heaps", heap, count};
        search_heap(plan, heap, &value);
    }
    return NULL;
}

void solver_keep_sequence(Solver *solver, const Kind *kind, SequenceKeeper keeper) {
    Plan *plan = plan_of(solver, kind);
    if (plan->heap != NULL) {
        heap_keep(plan->heap, keeper);
    } else {
        plan->keeper = keeper;
    }
}

const HeapValues *solver_kept_sequence(Solver *solver, const Kind *kind) {
    const Plan *plan = plan_of(solver, kind);
    return plan->heap != NULL ? heap_values(plan->heap) : &plan->searched;
}
