/* Tarjan's strongly connected components, with a stack of its own, because a chain of defs may be
 * as long as the file. */
#include "lang/check/reach.h"

typedef struct {
    size_t number; /* in order of discovery, from 1; 0 before that */
    size_t lowest; /* the least number of an open definition that it is known to reach */
    size_t next_callee;
    bool is_open; /* its component is not yet complete */
} Visit;

typedef struct {
    Pool *pool;
    Visit *visits; /* by Definition.index */
    size_t discovered;
    VEC(Definition *) path, open;
    Definition **order;
    size_t ordered;
} Search;

static void enter(Search *search, Definition *definition) {
    search->discovered++;
    search->visits[definition->index] = (Visit){search->discovered, search->discovered, 0, true};
    VEC_PUSH(search->pool, &search->path, definition);
    VEC_PUSH(search->pool, &search->open, definition);
}

/* A param that solves is an error in itself, and is not blamed on its users as well. */
static const Builtin *reached_solver(Definition *const *members, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (members[i]->solves_by != NULL) {
            return members[i]->solves_by;
        }
        for (size_t j = 0; j < members[i]->callees.count; j++) {
            const Definition *callee = members[i]->callees.items[j];
            if (callee->solves && !callee->is_param) {
                return callee->solves_by;
            }
        }
    }
    return NULL;
}

static void close_component(Search *search, const Definition *root) {
    Definition **members = search->order + search->ordered;
    size_t count = 0;
    do {
        members[count++] = search->open.items[--search->open.count];
    } while (members[count - 1] != root);
    search->ordered += count;
    const Builtin *solver = reached_solver(members, count);
    for (size_t i = 0; i < count; i++) {
        search->visits[members[i]->index].is_open = false;
        members[i]->is_recursive |= count > 1;
        members[i]->solves_by = solver;
        members[i]->solves = solver != NULL;
    }
}

/* A callee is looked at twice if it is new: once to enter it, and once on the way back. */
static void step(Search *search) {
    Definition *definition = search->path.items[search->path.count - 1];
    Visit *visit = &search->visits[definition->index];
    if (visit->next_callee == definition->callees.count) {
        search->path.count--;
        if (visit->lowest == visit->number) {
            close_component(search, definition);
        }
        return;
    }
    Definition *callee = definition->callees.items[visit->next_callee];
    const Visit *theirs = &search->visits[callee->index];
    if (theirs->number == 0) {
        enter(search, callee);
        return;
    }
    if (theirs->is_open && theirs->lowest < visit->lowest) {
        visit->lowest = theirs->lowest;
    }
    definition->is_recursive |= callee == definition;
    visit->next_callee++;
}

Definition **reach_analyse(Pool *pool, const Program *program) {
    size_t count = program->definitions.count;
    Search search = {.pool = pool_new(pool), .order = POOL_ARRAY(pool, Definition *, count)};
    search.visits = POOL_ARRAY(search.pool, Visit, count);
    for (size_t i = 0; i < count; i++) {
        if (search.visits[i].number == 0) {
            enter(&search, program->definitions.items[i]);
        }
        while (search.path.count > 0) {
            context_spend(pool_context(pool), 1);
            step(&search);
        }
    }
    pool_free(search.pool);
    return search.order;
}
