/* A game's options. They are counted, the first few are listed, and if the rest can be afforded
 * they are solved too: for the set, and so that a good move among them is listed after all. */
#include <stdlib.h>

#include "runtime/analysis/explain/explainer.h"
#include "runtime/base/integers.h"
#include "runtime/position/print.h"
#include "runtime/solve/moves/moves.h"

enum { SHORT_LIST = 24, SHOWN_OF_LONG = 10, MOST_LATE_OPTIONS = 3, LEAST_LISTING = 1000000 };
/* Each option of a huge position would be one more use of a formula, and prove nothing. */
enum { MOST_JUDGED_BY_FORMULA = 1000 };

typedef struct {
    Explainer *explainer;
    Step *step;
    int64_t target;
    Arena scratch;
    Solution listing; /* receives the moves that a pass keeps */
    int64_t shown, visited, solved, valued;
    int64_t good_count, lost_count;
} Survey;

static int64_t most_counted(const Survey *survey) {
    const Step *step = survey->step;
    bool is_brief = step->solution.grounds.basis == BASIS_FORMULA;
    return is_brief && !survey->explainer->explanation->request.all ? MOST_JUDGED_BY_FORMULA
                                                                    : MOST_MOVES_COUNTED;
}

static void run_pass(Survey *survey, int64_t limit, MoveTest test) {
    survey->listing = (Solution){.game = survey->step->solution.game};
    survey->visited = 0;
    moves_find(survey->explainer->solver, survey->explainer->pool, &survey->listing, (size_t)limit,
               test, survey);
}

/* With no room in the listing, a move that passes ends the pass. */
static bool is_one_too_many(void *data, const Move *move __attribute__((unused))) {
    Survey *survey = data;
    if (survey->step->option_count == most_counted(survey)) {
        return true;
    }
    survey->step->option_count++;
    return false;
}

static void count_moves(void *data) {
    Survey *survey = data;
    run_pass(survey, 0, is_one_too_many);
    survey->step->is_counted = survey->listing.moves_complete;
}

static bool is_any(void *data __attribute__((unused)), const Move *move __attribute__((unused))) {
    return true;
}

static void list_first_moves(void *data) {
    Survey *survey = data;
    run_pass(survey, survey->shown, is_any);
}

static bool is_good(const Survey *survey, const ShownOption *option) {
    const Solution *solution = &survey->step->solution;
    if (survey->target == TARGET_NONE) {
        return false;
    }
    if (solution->has_margin) {
        return (Wide)option->move.score - option->margin == solution->margin;
    }
    if (survey->target != TARGET_OWN_BEST) {
        return option->has_value && option->value.set == NULL &&
               option->value.number == survey->target;
    }
    return option->outcome == (solution->outcome == OUTCOME_D ? OUTCOME_D : OUTCOME_P);
}

static Smith keep_value(Survey *survey, Smith value) {
    if (value.set != NULL) {
        Value set = {.list = value.set, .type = VALUE_LIST};
        value.set = value_keep(&survey->explainer->arena, set).list;
    }
    return value;
}

static void keep_values(Survey *survey, ShownOption *option, const Solution *after) {
    int64_t count = game_size(option->move.result);
    Smith *pieces = ARENA_ARRAY(&survey->explainer->arena, Smith, count);
    for (int64_t i = 0; i < count; i++) {
        int64_t part = option->move.part + i;
        pieces[i] = after->part_smiths != NULL ? keep_value(survey, after->part_smiths[part])
                                               : (Smith){.number = after->part_values[part]};
    }
    option->pieces = pieces;
    option->value = keep_value(survey, option->value);
}

static void tally(Survey *survey, const ShownOption *option) {
    survey->solved++;
    survey->valued += option->has_value;
    survey->good_count += option->is_good;
    survey->lost_count += option->outcome == OUTCOME_P;
    if (option->has_value && option->value.set == NULL) {
        VEC_PUSH(survey->explainer->pool, &survey->step->set, option->value.number);
    }
}

/* Returns true if the option is listed: because it is one of the first, or is a rare good one. */
static bool weigh(Survey *survey, const Move *move, bool is_early) {
    Explainer *explainer = survey->explainer;
    ShownOption option = {.move = *move};
    Pool *pool = pool_new(explainer->pool);
    arena_release(&survey->scratch, 0);
    Value game = game_after_move(&survey->scratch, survey->step->solution.game, move);
    Solution after = {0};
    if (explainer_solve(explainer, pool, game, 0, &after)) {
        option = (ShownOption){*move,
                               true,
                               after.outcome,
                               solution_has_value(&after),
                               {after.sg, after.smith.set},
                               .margin = after.margin};
        option.is_good = is_good(survey, &option);
        tally(survey, &option);
    }
    bool is_listed = is_early || (option.is_good && survey->good_count <= MOST_LATE_OPTIONS);
    if (is_listed && option.has_value) {
        keep_values(survey, &option, &after);
    }
    if (is_listed) {
        VEC_PUSH(explainer->pool, &survey->step->options, option);
    }
    pool_free(pool);
    return is_listed;
}

/* After one option that cannot be solved, the rest would complete nothing. */
static bool weigh_late(void *data, const Move *move) {
    Survey *survey = data;
    int64_t index = survey->visited++;
    return index >= survey->shown && index == survey->solved && survey->explainer->fund > 0 &&
           weigh(survey, move, false);
}

static void weigh_the_rest(void *data) {
    run_pass(data, MOST_LATE_OPTIONS, weigh_late);
}

/* A test is shown a move without its label and bindings, so those are filled in afterwards. */
static void survey_the_rest(Survey *survey) {
    Step *step = survey->step;
    size_t first = step->options.count;
    explainer_afford(survey->explainer, LEAST_LISTING, weigh_the_rest, survey);
    step->options.count = first + survey->listing.moves.count;
    for (size_t i = first; i < step->options.count; i++) {
        step->options.items[i].move = survey->listing.moves.items[i - first];
    }
}

static int compare_integers(const void *left, const void *right) {
    int64_t a = *(const int64_t *)left;
    int64_t b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

static void finish_set(Step *step) {
    Integers *set = &step->set;
    size_t count = step->has_set ? set->count : 0;
    if (count > 0) {
        qsort(set->items, count, sizeof *set->items, compare_integers);
    }
    set->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (set->count == 0 || set->items[i] != set->items[set->count - 1]) {
            step->mex += set->items[i] == step->mex;
            set->items[set->count++] = set->items[i];
        }
    }
}

/* A formula has only been tested on small positions, and the options may show it up. */
static void check_formulas(const Survey *survey) {
    const Step *step = survey->step;
    const Solution *solution = &step->solution;
    Solver *solver = survey->explainer->solver;
    if (survey->explainer->explanation->grounds.basis != BASIS_FORMULA) {
        return;
    }
    bool is_won =
        survey->lost_count > 0 || (is_misere_play(solver->table) && step->option_count == 0);
    bool has_wrong_outcome =
        (is_won || step->is_surveyed) && is_won != (solution->outcome == OUTCOME_N);
    if (has_wrong_outcome || (step->has_set && solution->has_sg && step->mex != solution->sg)) {
        fail(solver->context, "correct the formula, or remove it",
             "a formula is false: the %s of %s does not follow from those of its options",
             has_wrong_outcome ? "outcome" : "value",
             value_string(solver->pool, solver->store, solution->game, PRINT_BRIEF));
    }
}

static void find_reply(Survey *survey, ShownOption *option) {
    Explainer *explainer = survey->explainer;
    arena_release(&survey->scratch, 0);
    Value game = game_after_move(&survey->scratch, survey->step->solution.game, &option->move);
    Pool *pool = explainer->pool;
    Solution after = {0};
    option->ends_play = explainer_is_over(explainer, game);
    if (!option->ends_play && explainer_solve(explainer, pool, game, 1, &after)) {
        option->reply = after.moves.count > 0 ? after.moves.items : NULL;
        pool_release(pool, (void *)after.part_values);
    }
}

static int64_t how_many_to_show(const Explainer *explainer, const Step *step) {
    ExplainRequest request = explainer->explanation->request;
    if (request.all) {
        int64_t count =
            step->is_counted ? step->option_count : smaller(step->option_count, SHOWN_OF_ENDLESS);
        return (int64_t)explain_within_limit(request, (size_t)count);
    }
    return step->option_count <= SHORT_LIST ? step->option_count : SHOWN_OF_LONG;
}

void survey_options(Explainer *explainer, Step *step, int64_t target) {
    Survey survey = {explainer, step, target, .scratch = arena_new(explainer->pool)};
    explainer_afford(explainer, LEAST_LISTING, count_moves, &survey);
    survey.shown = how_many_to_show(explainer, step);
    explainer_afford(explainer, LEAST_LISTING, list_first_moves, &survey);
    for (size_t i = 0; i < survey.listing.moves.count; i++) {
        weigh(&survey, &survey.listing.moves.items[i], true);
    }
    if (step->is_counted && survey.solved < step->option_count && !step_adds_values(step)) {
        survey_the_rest(&survey);
    }
    step->is_surveyed = step->is_counted && survey.solved == step->option_count;
    step->has_set = step->is_surveyed && step_has_value(step) && survey.valued == survey.solved;
    finish_set(step);
    check_formulas(&survey);
    bool needs_replies =
        step == explainer->explanation->steps.items[0] && step->solution.outcome == OUTCOME_P;
    for (size_t i = 0; needs_replies && i < step->options.count; i++) {
        find_reply(&survey, &step->options.items[i]);
    }
    arena_free(&survey.scratch);
}
