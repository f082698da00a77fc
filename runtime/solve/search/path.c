#include "runtime/solve/search/path.h"

#include <string.h>

#include "runtime/position/print.h"
#include "runtime/solve/search/growth.h"
#include "runtime/solve/search/shed.h"

enum { CYCLE_ENDS_SHOWN = 4 };

static void end_loan(void *data) {
    Search *search = data;
    if (search->solver->store->borrower == search) {
        search->solver->store->borrower = NULL;
    }
}

Search *search_of(Solver *solver) {
    symmetry_insist_unrefuted(solver);
    if (solver->search == NULL) {
        Search *search = POOL_NEW(solver->pool, Search);
        search->solver = solver;
        search->memo = memo_new(solver->pool);
        search->options.pool = solver->pool;
        search->checks = spot_checks_new(solver);
        search->may_shed = !solver->options.plain;
        if (search->may_shed && solver->store->borrower == NULL) {
            solver->store->borrower = search;
            pool_on_release(search, end_loan);
        }
        solver->search = search;
    }
    return solver->search;
}

_Noreturn void fail_cycle_of(Solver *solver, const Value *games, size_t count) {
    Text text = text_new(solver->pool);
    for (size_t i = 0; i <= count; i++) {
        if (i == CYCLE_ENDS_SHOWN && count > (size_t)3 * CYCLE_ENDS_SHOWN) {
            text_printf(&text, " → … %zu more …", count - (size_t)2 * CYCLE_ENDS_SHOWN);
            i = count - CYCLE_ENDS_SHOWN;
        }
        text_add(&text, i > 0 ? " → " : "");
        print_value(&text, solver->store, games[i < count ? i : 0], PRINT_BRIEF);
    }
    fail_at(solver->context, store_kind(solver->store, game_part(games[0], 0))->span,
            is_loopy_play(solver->table)
                ? "only a position without cycles has a genus"
                : "make every move lead to a smaller position, or allow endless play with `loopy`",
            "the moves go round in a cycle: %s", text_string(&text));
}

_Noreturn void path_fail_cycle(Search *search, Position position) {
    size_t first = search->path.count - 1;
    while (search->path.items[first].position != position) {
        first--;
    }
    size_t count = search->path.count - first;
    Value *games = POOL_ARRAY(search->solver->pool, Value, count);
    for (size_t i = 0; i < count; i++) {
        games[i] = value_position(search->path.items[first + i].position);
    }
    fail_cycle_of(search->solver, games, count);
}

bool path_take_from_kernel(Search *search, Position position) {
    Solver *solver = search->solver;
    int64_t value = 0;
    if (!plan_kernel_sg(solver, position, &value)) {
        return false;
    }
    bool fits = value < CELL_EXCLUDES - CELL_FIRST_VALUE;
    memo_set(search->memo, position, fits ? (uint32_t)value + CELL_FIRST_VALUE : CELL_TOO_LARGE);
    if (solver->grounds.basis != BASIS_SEARCH) {
        search->grounds.basis = BASIS_PERIOD;
    }
    return true;
}

/* A value too large for the memo cannot be asked for here, so its option has to stay. */
OptionFate path_reduce_option(void *data, Position *parts, size_t *count) {
    const Search *search = data;
    uint64_t total = 0;
    size_t kept = 0;
    bool must_stay = false;
    for (size_t i = 0; i < *count; i++) {
        uint32_t cell = memo_get(search->memo, parts[i]);
        must_stay |= cell == CELL_TOO_LARGE;
        if (part_is_value(parts[i]) || cell_is_solved(cell)) {
            total ^= part_is_value(parts[i]) ? parts[i] : cell - CELL_FIRST_VALUE;
        } else {
            parts[kept++] = parts[i];
        }
    }
    *count = kept;
    if (kept == 0 || total != 0) {
        parts[(*count)++] = total;
    }
    return kept == 0 || must_stay ? OPTION_SETTLED : OPTION_OPEN;
}

int path_compare_descending(const void *left, const void *right) {
    Position a = *(const Position *)left;
    Position b = *(const Position *)right;
    return (a < b) - (a > b);
}

static Value game_on_path(void *data, size_t moves) {
    const Search *search = data;
    return value_position(search->path.items[moves].position);
}

void path_make_room(Search *search) {
    size_t listed = 0;
    for (size_t i = 0; i < search->path.count; i++) {
        listed += search->path.items[i].part_count;
    }
    size_t kept = search->options.parts.count;
    growth_review(search->solver, search->path.count, listed > kept ? listed : kept, game_on_path,
                  search);
    VEC_RESERVE(search->solver->pool, &search->path, 1);
}

_Noreturn void path_fail_too_wide(Search *search, Position position) {
    fail_limit(search->solver->context, "ask about a smaller position", "%s has too many moves",
               solver_show(search->solver, position));
}

typedef struct {
    Machine *machine;
    Task task;
    void *data;
} Sheltered;

static void run_sheltered(void *data) {
    const Sheltered *sheltered = data;
    machine_shelter(sheltered->machine, sheltered->task, sheltered->data);
}

static bool gains_weight(const Search *search) {
    const Store *store = search->solver->store;
    const PathStep *steps = search->path.items;
    return search->path.count > 1 && store_weight(store, steps[search->path.count - 1].position) >
                                         store_weight(store, steps[0].position);
}

static bool try_round(Search *search, Sheltered *sheltered, Shedding *shedding) {
    Context *context = search->solver->context;
    size_t depth = search->path.count;
    size_t part_count = search->options.parts.count;
    bool finished = context_try(context, run_sheltered, sheltered);
    search->solver->store->is_lending = false;
    if (depth == 0 && search->team != NULL) {
        team_dismiss(search->team);
        search->team = NULL;
    }
    if (depth == 0) {
        memset(context->turns, 0, sizeof context->turns);
    }
    shedding->grows = shedding->has_begun ? shedding->grows : gains_weight(search);
    while (search->path.count > depth) {
        memo_set(search->memo, search->path.items[--search->path.count].position, CELL_UNKNOWN);
    }
    search->options.parts.count = part_count;
    return finished;
}

static bool try_outermost(Search *search, Sheltered *sheltered, Shedding *shedding) {
    search->is_running = true;
    bool finished = try_round(search, sheltered, shedding);
    search->is_running = false;
    return finished;
}

/* The first failure is the one to report: only it can have seen the path grow. */
static __attribute__((noinline)) void go_on_with_less(Search *search, Sheltered *sheltered,
                                                      Shedding *shedding) {
    Context *context = search->solver->context;
    Error first = context->error;
    while (shed_might_help(search)) {
        if (!shed(search, shedding)) {
            context->error = first;
            break;
        }
        if (try_outermost(search, sheltered, shedding)) {
            return;
        }
    }
    context_rethrow(context);
}

void path_run(Search *search, Task task, void *data) {
    Sheltered sheltered = {search->solver->machine, task, data};
    Shedding shedding = {0};
    if (search->is_running) {
        if (!try_round(search, &sheltered, &shedding)) {
            context_rethrow(search->solver->context);
        }
    } else if (!try_outermost(search, &sheltered, &shedding)) {
        go_on_with_less(search, &sheltered, &shedding);
    }
}
