/* The threads work in shifts, during which nothing that they read may move. A shift ends when the
 * memo must grow, when one of them can go no further, or after a while, to see if they are of use.
 */
#include "runtime/solve/search/team.h"

#include <pthread.h>

#include "runtime/base/integers.h"
#include "runtime/solve/search/scout.h"

enum { MOST_SCOUTS = 31, STACK_BYTES = 8 << 20, MEMORY_SHARE = 8, DEEPEST_START = 1024 };
/* In positions of the search itself. */
enum { LONGEST_SHIFT = 1 << 16, SHORTEST_REST = 256, LONGEST_REST = 1 << 22, FAIR_SHARE = 8 };

struct Team {
    Search *search;
    Pool *pool;
    Search search_before;
    Rules *rules_before;
    Briefing *briefing;
    Scout *scouts[MOST_SCOUTS];
    Memo *loans[MOST_SCOUTS];
    pthread_t threads[MOST_SCOUTS];
    size_t count, running;
    bool is_on_shift;
    int64_t shift_start, next_change, rest;
};

static size_t rule_count(const Solver *solver) {
    return 2 * solver->table->kind_count;
}

static void end_shift(void *data) {
    Team *team = data;
    Search *search = team->search;
    if (!team->is_on_shift) {
        return;
    }
    atomic_store(&team->briefing->is_over, true);
    for (; team->running > 0; team->running--) {
        pthread_join(team->threads[team->running - 1], NULL);
    }
    int64_t own = search->visited - team->shift_start;
    int64_t found = 0;
    for (size_t i = 0; i < team->count; i++) {
        memo_take_back(search->memo, team->loans[i]);
        found += team->scouts[i]->found;
    }
    team->is_on_shift = false;
    team->rest =
        found * FAIR_SHARE > own ? 0 : smaller(2 * team->rest + SHORTEST_REST, LONGEST_REST);
    search->visited += found;
    team->next_change = search->visited + team->rest;
}

Team *team_gather(Search *search) {
    Solver *solver = search->solver;
    Pool *pool = pool_new(solver->pool);
    Team *team = POOL_NEW(pool, Team);
    *team = (Team){search, pool, *search,
                   .rules_before = pool_copy(pool, rules_of(solver->machine, 0), rule_count(solver),
                                             sizeof(Rules))};
    team->briefing = POOL_NEW(pool, Briefing);
    team->next_change = solver->options.threads > 1 ? 0 : INT64_MAX;
    search->memo->recall_loans = end_shift;
    search->memo->lender = team;
    return team;
}

/* What a kernel or a symmetry would have put in the memo depends on the order of the search. */
static bool is_fit_for_scouts(Solver *solver, const Kind *kind) {
    const Plan *plan = solver->plans[kind->index];
    const Native *native = &rules_of(solver->machine, kind->index)->native;
    return native->code != NULL && native->takes_packed && solver->machine->watch_cancel == NULL &&
           plan != NULL && plan->heap == NULL && plan->grid == NULL &&
           (plan->fill == NULL || !fill_has_box(plan->fill)) &&
           !symmetry_applies(solver, position_packed(kind->index, 0));
}

/* Returns false if there is nowhere to start. */
static bool brief(Team *team) {
    const Search *search = team->search;
    Solver *solver = search->solver;
    Briefing *briefing = team->briefing;
    for (size_t i = 0; i < solver->table->kind_count; i++) {
        const Kind *kind = &solver->table->kinds[i];
        const Rules *rules = rules_of(solver->machine, kind->index);
        briefing->rules[position_packed(kind->index, 0) >> PAYLOAD_BITS] =
            is_fit_for_scouts(solver, kind)
                ? (ScoutRules){rules->native.code, rules->native.constants.items, rules_fuel(rules)}
                : (ScoutRules){0};
    }
    size_t depth = search->path.count;
    for (size_t i = depth > DEEPEST_START ? depth - DEEPEST_START : 0; i < depth; i++) {
        briefing->start = search->path.items[i].position;
        if (briefing->rules[briefing->start >> PAYLOAD_BITS].code != NULL) {
            return true;
        }
    }
    return false;
}

static void hire(Team *team) {
    size_t wanted = (size_t)smaller(team->search->solver->options.threads - 1, MOST_SCOUTS);
    while (team->count < wanted &&
           pool_available(team->pool) / MEMORY_SHARE > (team->count + 1) * SCOUT_BYTES) {
        Scout *scout = scout_new(team->pool, team->briefing, team->count);
        team->loans[team->count] = scout->memo;
        team->scouts[team->count++] = scout;
    }
}

/* A thread that the system refuses is done without. */
static void start_threads(Team *team) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) {
        return;
    }
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    while (team->running < team->count &&
           pthread_create(&team->threads[team->running], &attributes, scout_run,
                          team->scouts[team->running]) == 0) {
        team->running++;
    }
    pthread_attr_destroy(&attributes);
}

static void begin_shift(Team *team) {
    Search *search = team->search;
    team->next_change = search->visited + SHORTEST_REST;
    if (!brief(team)) {
        return;
    }
    hire(team);
    if (team->count == 0) {
        return;
    }
    for (size_t i = 0; i < team->count; i++) {
        scout_hand_over(team->scouts[i], search->memo);
    }
    memo_lend(search->memo, team->loans, team->count);
    atomic_store(&team->briefing->is_over, false);
    team->is_on_shift = true;
    team->shift_start = search->visited;
    team->next_change = search->visited + LONGEST_SHIFT;
    start_threads(team);
}

void team_tend(Team *team) {
    if (team->is_on_shift &&
        (team->search->visited >= team->next_change || atomic_load(&team->briefing->is_over))) {
        end_shift(team);
    }
    if (!team->is_on_shift && team->search->visited >= team->next_change) {
        begin_shift(team);
    }
}

void team_dismiss(Team *team) {
    Search *search = team->search;
    end_shift(team);
    search->memo->recall_loans = NULL;
    search->option_total = team->search_before.option_total;
    search->part_total = team->search_before.part_total;
    search->largest_cell = team->search_before.largest_cell;
    Rules *rules = rules_of(search->solver->machine, 0);
    for (size_t i = 0; i < rule_count(search->solver); i++) {
        team->rules_before[i].native = rules[i].native;
        team->rules_before[i].filler = rules[i].filler;
        rules[i] = team->rules_before[i];
    }
    pool_free(team->pool);
}
