#include "runtime/analysis/explain/explainer.h"

#include "runtime/analysis/play/parts.h"
#include "runtime/base/integers.h"
#include "runtime/solve/statements/samples.h"

enum { LEAST_SOLVING = 20000, LEAST_LOOKING = 100000, COST_OF_ASKING = 30 };

bool explainer_afford(Explainer *explainer, int64_t least, Task task, void *data) {
    Context *context = explainer->solver->context;
    Arena *scratch = &explainer->solver->machine->scratch;
    size_t mark = arena_mark(scratch);
    int64_t fund = explainer->fund;
    int64_t start = context_work_done(context);
    Attempt result = attempt_ahead(context, larger(fund / 2, least), task, data);
    explainer->fund = larger(fund - (context_work_done(context) - start), 0);
    if (result != ATTEMPT_DONE) {
        arena_release(scratch, mark);
    }
    if (result == ATTEMPT_FAILED && explainer->explanation->trouble == NULL) {
        explainer->explanation->trouble =
            pool_printf(explainer->pool, "%s", context->error.message);
    }
    return result == ATTEMPT_DONE;
}

typedef struct {
    Explainer *explainer;
    Pool *pool;
    Value game;
    size_t move_limit;
    Solution *solution;
} Inquiry;

static void solve(void *data) {
    const Inquiry *inquiry = data;
    Explainer *explainer = inquiry->explainer;
    context_spend(explainer->solver->context, COST_OF_ASKING + game_size(inquiry->game));
    *inquiry->solution = formulas_solve(explainer->formulas, inquiry->pool, inquiry->game,
                                        (SolveRequest){.move_limit = inquiry->move_limit});
    grounds_add(&explainer->explanation->grounds, inquiry->solution->grounds);
}

bool explainer_solve(Explainer *explainer, Pool *pool, Value game, size_t move_limit,
                     Solution *solution) {
    return explainer_afford(explainer, LEAST_SOLVING + 4 * game_size(game), solve,
                            &(Inquiry){explainer, pool, game, move_limit, solution});
}

typedef struct {
    Explainer *explainer;
    Value game;
    bool is_over;
} Glance;

static void look_for_move(void *data) {
    Glance *glance = data;
    glance->is_over = parts_are_over(glance->explainer->solver, glance->game);
}

bool explainer_is_over(Explainer *explainer, Value game) {
    Glance glance = {explainer, game, false};
    return explainer_afford(explainer, LEAST_LOOKING, look_for_move, &glance) && glance.is_over;
}

bool explainer_is_new(Explainer *explainer, Interner *seen, Value game) {
    size_t count = seen->ends.count;
    return store_intern(explainer->solver->store, seen, &game, 1) == count;
}
