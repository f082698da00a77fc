#include "runtime/analysis/plot/unlisted.h"

#include "runtime/base/integers.h"
#include "runtime/session/positions.h"
#include "runtime/solve/statements/samples.h"

enum { USUAL_COUNT = 301, START_WORK = 100000000, SAMPLE_WORK = 500000, SAMPLES_WORK = 30000000 };

typedef struct {
    Gathering *gathering;
    Study *study;
    Value game; /* the start, or one sample */
    size_t most;
    Interner seen;
    Positions found;
} Walk;

/* A sum counts as its parts. */
static void meet(Walk *walk, Value game) {
    for (int64_t i = 0; i < game_size(game) && walk->found.count < walk->most; i++) {
        Value part = value_position(game_part(game, i));
        context_spend(walk->study->context, 5);
        if (store_intern(walk->study->store, &walk->seen, &part, 1) == walk->found.count) {
            VEC_PUSH(walk->study->pool, &walk->found, part.position);
        }
    }
}

static void walk_from_start(void *data) {
    Walk *walk = data;
    Study *study = walk->study;
    walk->gathering->order = "Positions that play reaches from the start, the nearest first.";
    walk->seen = interner_new(study->pool);
    meet(walk, walk->game);
    for (size_t i = 0; i < walk->found.count; i++) {
        gather_position(walk->gathering, walk->found.items[i]);
        if (walk->found.count < walk->most) {
            Pool *pool = pool_new(study->pool);
            MoveList moves = solver_list_moves(session_solver(study->session), pool,
                                               value_position(walk->found.items[i]), walk->most);
            for (size_t j = 0; j < moves.count; j++) {
                meet(walk, moves.items[j].result);
            }
            pool_free(pool);
        }
    }
}

static void take_sample(void *data) {
    Walk *walk = data;
    gather_position(walk->gathering, walk->game.position);
}

/* Those that are slow, or on which the rules fail, are left out; unless that is all of them. */
static void take_samples(Walk walk, const Kind *kind, Position model) {
    Study *study = walk.study;
    const PlotPoints *points = &walk.gathering->points;
    Positions samples =
        samples_of(session_solver(study->session), study->pool, kind, model).positions;
    int64_t deadline = context_work_done(study->context) + SAMPLES_WORK;
    walk.gathering->order = "A sample of positions that are quick to solve, the small ones first.";
    for (size_t i = 0; i < samples.count && points->count < walk.most &&
                       context_work_done(study->context) < deadline;
         i++) {
        walk.game = value_position(samples.items[i]);
        attempt_ahead(study->context, SAMPLE_WORK, take_sample, &walk);
    }
    if (points->count == 0 && samples.count > 0) {
        gather_position(walk.gathering, samples.items[0]);
    }
}

void gather_unlisted(Gathering *gathering, const Kind *kind) {
    Study *study = gathering->rows.study;
    int64_t last = gathering->rows.request.to;
    Walk walk = {gathering, study, .most = last < 0 ? USUAL_COUNT : smaller(last, INT32_MAX) + 1};
    if (!position_start(study, &walk.game) || game_size(walk.game) == 0) {
        take_samples(walk, kind, NO_POSITION);
        return;
    }
    if (last >= 0) {
        walk_from_start(&walk);
    } else if (attempt_ahead(study->context, START_WORK, walk_from_start, &walk) ==
               ATTEMPT_FAILED) {
        context_rethrow(study->context);
    } else if (gathering->points.count == 0) {
        Position model = game_part(walk.game, 0);
        take_samples(walk, store_kind(study->store, model), model);
    }
}
