#include "runtime/solve/search/keeping.h"

#include "runtime/solve/search/path.h"
#include "runtime/solve/search/shed.h"

Machine *keeping_machine(Solver *solver) {
    return solver->machine;
}

bool keeping_has_kernel(Solver *solver, const Kind *kind) {
    return plan_of(solver, kind)->heap != NULL;
}

void keeping_begin(Solver *solver, Task tend, void *data) {
    Search *search = search_of(solver);
    search->tend = tend;
    search->tend_data = data;
}

int64_t keeping_work(Solver *solver) {
    return solver->search->visited;
}

Basis keeping_basis(Solver *solver) {
    return solver->search->grounds.basis;
}

typedef struct {
    void (*visit)(void *data, Finding finding);
    void *data;
} Visit;

static void show_entry(void *data, Position position, uint32_t cell) {
    const Visit *visit = data;
    if (cell_is_solved(cell)) {
        visit->visit(visit->data, (Finding){position, true, cell - CELL_FIRST_VALUE});
    } else if (cell_exclusions(cell) != 0) {
        visit->visit(visit->data, (Finding){position, false, cell_exclusions(cell)});
    }
}

void keeping_visit(Solver *solver, void (*visit)(void *data, Finding finding), void *data) {
    memo_visit(solver->search->memo, MEMO_ALL, show_entry, &(Visit){visit, data});
}

typedef struct {
    Search *search;
    FindingSource source;
    int64_t count;
} Restoring;

/* Findings that were about several positions may now be about one twin. */
static void take_finding(Search *search, Finding finding) {
    Solver *solver = search->solver;
    Arena *scratch = &solver->machine->scratch;
    size_t mark = arena_mark(scratch);
    Position position = store_canonical(solver->store, finding.position, scratch);
    arena_release(scratch, mark);
    search->resumes_couples |= !finding.is_solved;
    uint32_t old = memo_get(search->memo, position);
    if (!finding.is_solved && !cell_is_solved(old)) {
        memo_set(search->memo, position, CELL_EXCLUDES | finding.number | old);
    } else if (finding.is_solved && finding.number < CELL_EXCLUDES - CELL_FIRST_VALUE) {
        memo_set(search->memo, position, finding.number + CELL_FIRST_VALUE);
    }
}

static void take_findings(void *data) {
    Restoring *restoring = data;
    FindingSource source = restoring->source;
    Context *context = restoring->search->solver->context;
    for (Finding finding; source.peek(source.data, &finding); source.advance(source.data)) {
        take_finding(restoring->search, finding);
        context->progress = (Progress){"saved positions", ++restoring->count, 0};
        context_spend(context, WORK_PER_POSITION);
    }
}

/* The file is finite, so a round need show no progress but that it has read some of it. */
int64_t keeping_restore(Solver *solver, FindingSource source) {
    Search *search = search_of(solver);
    Store *store = solver->store;
    Restoring restoring = {search, source, 0};
    int64_t dropped = 0;
    grounds_add(&search->grounds, (Grounds){.basis = source.basis});
    for (int64_t before = -1;; before = restoring.count) {
        size_t mark = arena_mark(&solver->machine->scratch);
        store->is_lending = store->borrower == search;
        bool finished = context_try(solver->context, take_findings, &restoring);
        store->is_lending = false;
        arena_release(&solver->machine->scratch, mark);
        if (finished) {
            return dropped;
        }
        Shedding shedding = {0};
        if (restoring.count == before || !shed_might_help(search) || !shed(search, &shedding)) {
            context_rethrow(solver->context);
        }
        dropped += shedding.dropped;
    }
}
