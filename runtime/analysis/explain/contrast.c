/* Why XOR does not decide misère play: what it would say here, and two games that have the same XOR
 * but different outcomes. They are sought among short sums of the game's own small positions; one
 * of them is the game asked about, if that is possible. */
#include "runtime/analysis/explain/explainer.h"
#include "runtime/solve/statements/samples.h"

enum {
    MOST_SMALL = 10,
    MOST_TRIED = 100,
    SMALL_WORK = 50000,
    LEAST_WORK = 3000000,
    LONGEST_SUM = 3
};

typedef struct {
    Value game;
    int64_t sg;
    Outcome outcome;
} Specimen;

typedef struct {
    Explainer *explainer;
    Contrast *contrast;
    Specimen own;
    Specimen trial;
    bool is_finite;
    Positions small;
    VEC(Specimen) specimens; /* shortest first */
} Hunt;

static void find_normal_values(void *data) {
    Hunt *hunt = data;
    Explainer *explainer = hunt->explainer;
    Solution *normal = &hunt->contrast->normal;
    int64_t *values = POOL_ARRAY(explainer->pool, int64_t, (size_t)game_size(normal->game));
    normal->has_sg = true;
    for (int64_t i = 0; i < game_size(normal->game); i++) {
        Smith value = solver_value(explainer->solver, &explainer->arena,
                                   value_position(game_part(normal->game, i)));
        normal->has_sg &= value.set == NULL;
        values[i] = value.number;
        normal->sg ^= value.number;
    }
    normal->part_values = values;
    normal->outcome = normal->sg == 0 ? OUTCOME_P : OUTCOME_N;
}

static void solve_trial(void *data) {
    Hunt *hunt = data;
    Solver *solver = hunt->explainer->solver;
    Smith value = solver_value(solver, &hunt->explainer->arena, hunt->trial.game);
    hunt->is_finite = value.set == NULL;
    hunt->trial.sg = value.number;
    hunt->trial.outcome = solver_outcome(solver, hunt->trial.game);
}

static bool try_sum(Hunt *hunt, const Position *parts, int count) {
    Explainer *explainer = hunt->explainer;
    hunt->trial.game = value_game(&explainer->arena, parts, count);
    bool is_usable =
        attempt_ahead(explainer->solver->context, SMALL_WORK, solve_trial, hunt) == ATTEMPT_DONE &&
        hunt->is_finite && hunt->trial.outcome != OUTCOME_D;
    if (is_usable) {
        VEC_PUSH(explainer->pool, &hunt->specimens, hunt->trial);
    }
    return is_usable;
}

/* Tries every way to fill a sum up to `length` parts, with small positions from index `first` on.
 */
static void try_sums(Hunt *hunt, Position *parts, int count, int length, size_t first) {
    if (count == length) {
        try_sum(hunt, parts, count);
        return;
    }
    for (size_t i = first; i < hunt->small.count; i++) {
        parts[count] = hunt->small.items[i];
        try_sums(hunt, parts, count + 1, length, i);
    }
}

static void collect_specimens(void *data) {
    Hunt *hunt = data;
    Explainer *explainer = hunt->explainer;
    Position model = game_part(hunt->own.game, 0);
    const Kind *kind = store_kind(explainer->solver->store, model);
    Positions samples = samples_of(explainer->solver, explainer->pool, kind, model).positions;
    for (size_t i = 0; i < samples.count && i < MOST_TRIED && hunt->small.count < MOST_SMALL; i++) {
        if (!explainer_is_over(explainer, value_position(samples.items[i])) &&
            try_sum(hunt, &samples.items[i], 1)) {
            VEC_PUSH(explainer->pool, &hunt->small, samples.items[i]);
        }
    }
    Position parts[LONGEST_SUM] = {0};
    for (int length = 2; length <= LONGEST_SUM; length++) {
        try_sums(hunt, parts, 0, length, 0);
    }
}

/* Looks among the first `count` specimens. */
static bool find_partner(Hunt *hunt, Specimen one, size_t count) {
    Contrast *contrast = hunt->contrast;
    for (size_t i = 0; i < count && one.outcome != OUTCOME_D; i++) {
        Specimen other = hunt->specimens.items[i];
        if (other.sg == one.sg && other.outcome != one.outcome) {
            contrast->has_witness = true;
            contrast->witness_sg = one.sg;
            contrast->won = one.outcome == OUTCOME_N ? one.game : other.game;
            contrast->lost = one.outcome == OUTCOME_N ? other.game : one.game;
            return true;
        }
    }
    return false;
}

const Contrast *contrast_find(Explainer *explainer, const Solution *solution) {
    Contrast *contrast = POOL_NEW(explainer->pool, Contrast);
    contrast->normal.game = solution->game;
    Hunt hunt = {explainer, .contrast = contrast};
    if (!explainer_afford(explainer, LEAST_WORK, find_normal_values, &hunt) ||
        !contrast->normal.has_sg) {
        return NULL;
    }
    grounds_add(&explainer->explanation->grounds, solver_take_grounds(explainer->solver));
    hunt.own = (Specimen){solution->game, contrast->normal.sg, solution->outcome};
    if (game_size(solution->game) > 0) {
        attempt_ahead(explainer->solver->context, (int64_t)10 * LEAST_WORK, collect_specimens,
                      &hunt);
    }
    bool is_found = find_partner(&hunt, hunt.own, hunt.specimens.count);
    for (size_t i = 0; i < hunt.specimens.count && !is_found; i++) {
        is_found = find_partner(&hunt, hunt.specimens.items[i], i);
    }
    return contrast;
}
