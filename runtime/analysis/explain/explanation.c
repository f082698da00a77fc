/* Which games go on the blackboard: the one asked about, its parts, and then what their listed
 * options leave, level by level, each only once. */
#include "runtime/analysis/explain/explainer.h"

enum { USUAL_MOVE_LIMIT = 10, FEW_STEPS = 8, MANY_STEPS = 200, MOST_STEPS = 100000 };
/* The reasons may cost about a second, and a few times what the answer did: a search that stops
 * early has left most options unsolved. With --all, they may cost ten times that. */
enum { BASE_FUND = 100000000, FUND_PER_WORK = 4, FUND_FOR_ALL = 10 };

typedef struct {
    Value game;
    int64_t depth;
    int64_t target; /* as for survey_options */
} Topic;

typedef struct {
    Explainer explainer;
    VEC(Topic) topics;
    Interner seen;
} Agenda;

static void add_topic(Agenda *agenda, Value game, int64_t depth, int64_t target) {
    VEC_PUSH(agenda->explainer.pool, &agenda->topics, (Topic){game, depth, target});
}

static bool is_new(Agenda *agenda, Value game) {
    return explainer_is_new(&agenda->explainer, &agenda->seen, game);
}

/* The value that a part must move to for the sum to be won: the XOR of the others. */
static int64_t target_of_part(const Solution *sum, int64_t part) {
    if (sum->outcome != OUTCOME_N) {
        return TARGET_NONE;
    }
    if (sum->has_sg) {
        return sum->part_values[part] ^ sum->sg;
    }
    if (sum->part_smiths[part].set == NULL) { /* a won sum has one infinite part, which must move */
        return TARGET_NONE;
    }
    int64_t others = 0;
    for (int64_t i = 0; i < game_size(sum->game); i++) {
        others ^= i == part ? 0 : sum->part_smiths[i].number;
    }
    return others;
}

static void add_part(Agenda *agenda, const Step *step, int64_t part) {
    add_topic(agenda, value_position(game_part(step->solution.game, part)), step->depth,
              step->depth == 1 ? target_of_part(&step->solution, part) : TARGET_NONE);
}

/* Where some may be left out, the part to move in comes first. */
static void add_parts(Agenda *agenda, const Step *step) {
    const Solution *solution = &step->solution;
    if (game_size(solution->game) > FEW_STEPS && solution->moves.count > 0) {
        add_part(agenda, step, solution->moves.items[0].part);
    }
    for (int64_t i = 0; i < game_size(solution->game); i++) {
        add_part(agenda, step, i);
    }
}

static void add_options(Agenda *agenda, const Step *step) {
    for (size_t i = 0; i < step->options.count; i++) {
        const ShownOption *option = &step->options.items[i];
        if (option->is_known && !option->has_value) {
            Value after =
                game_after_move(&agenda->explainer.arena, step->solution.game, &option->move);
            add_topic(agenda, after, step->depth + 1, TARGET_OWN_BEST);
        }
        for (int64_t j = 0; option->has_value && j < game_size(option->move.result); j++) {
            add_topic(agenda, value_position(game_part(option->move.result, j)), step->depth + 1,
                      TARGET_NONE);
        }
    }
}

static Step *add_step(Agenda *agenda, Topic topic, const Solution *solution) {
    Explainer *explainer = &agenda->explainer;
    Explanation *explanation = explainer->explanation;
    Step *step = POOL_NEW(explainer->pool, Step);
    *step = (Step){*solution, topic.depth, .reduction = reduction_find(explainer, solution)};
    VEC_PUSH(explainer->pool, &explanation->steps, step);
    survey_options(explainer, step, topic.target);
    if (explanation->request.all) {
        audit_rules(explainer, step);
    }
    if (step_adds_values(step)) {
        add_parts(agenda, step);
    } else if (step->depth < explanation->request.depth &&
               step_shows_options(step, explanation->request)) {
        add_options(agenda, step);
    }
    return step;
}

/* Returns NULL if it has been explained already, or cannot be. */
static Step *take_up(Agenda *agenda, Topic topic) {
    Explainer *explainer = &agenda->explainer;
    Solution solution;
    if (!is_new(agenda, topic.game)) {
        return NULL;
    }
    if (!explainer_solve(explainer, explainer->pool, topic.game, 0, &solution)) {
        explainer->explanation->steps_complete = false;
        return NULL;
    }
    return add_step(agenda, topic, &solution);
}

/* The small heap belongs right after the huge one that it stands for. None of its moves is marked,
 * because the same move may lose in the huge one. */
static void follow_reduction(Agenda *agenda, Step *step) {
    if (step != NULL && step->reduction != NULL) {
        step->small_heap = take_up(
            agenda, (Topic){value_position(step->reduction->small), step->depth, TARGET_NONE});
    }
}

static void work_through(Agenda *agenda) {
    Explanation *explanation = agenda->explainer.explanation;
    ExplainRequest request = explanation->request;
    size_t limit = request.all         ? explain_within_limit(request, MOST_STEPS)
                   : request.depth > 1 ? MANY_STEPS
                                       : FEW_STEPS;
    for (size_t i = 0; i < agenda->topics.count; i++) {
        Topic topic = agenda->topics.items[i];
        context_spend(agenda->explainer.solver->context, 1 + game_size(topic.game));
        if (explanation->steps.count <= limit && agenda->explainer.fund > 0) {
            follow_reduction(agenda, take_up(agenda, topic));
        } else if (is_new(agenda, topic.game)) {
            explanation->steps_complete = false;
            return;
        }
    }
}

Explanation explain(Solver *solver, Formulas *formulas, Pool *pool, Value game,
                    ExplainRequest request) {
    Explanation explanation = {
        request, {.move_limit = request.all ? SIZE_MAX : USUAL_MOVE_LIMIT}, .steps_complete = true};
    int64_t start = context_work_done(solver->context);
    Solution solution = formulas_solve(formulas, pool, game, explanation.solve_request);
    if (!solution.moves_complete && solution.moves.count > SHOWN_OF_ENDLESS) {
        solution.moves.count = SHOWN_OF_ENDLESS;
    }
    if (request.all && explain_within_limit(request, solution.moves.count) < solution.moves.count) {
        solution.moves.count = (size_t)request.limit;
        solution.moves_complete = false;
    }
    int64_t fund = BASE_FUND + FUND_PER_WORK * (context_work_done(solver->context) - start);
    explanation.grounds = solution.grounds;
    Agenda agenda = {{solver, formulas, pool, arena_new(pool), &explanation,
                      request.all ? fund * FUND_FOR_ALL : fund},
                     .seen = interner_new(pool)};
    is_new(&agenda, game);
    explanation.product = product_find(&agenda.explainer, &solution);
    follow_reduction(&agenda, add_step(&agenda, (Topic){game, 1, TARGET_OWN_BEST}, &solution));
    if (solution.outcome == OUTCOME_D) {
        explanation.cycle = cycle_find(&agenda.explainer, &solution);
    }
    work_through(&agenda);
    if (is_misere_play(solver->table)) {
        explanation.contrast = contrast_find(&agenda.explainer, &solution);
    }
    return explanation;
}
