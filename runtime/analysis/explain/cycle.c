/* A drawn game always has a move that keeps the draw, and only so many games can be reached, so
 * making such moves must come round. Parts with no move are ignored, since they may pile up. */
#include "runtime/analysis/explain/explainer.h"
#include "runtime/analysis/play/parts.h"

enum { MOVES_CONSIDERED = 8, LONGEST_LINE = 100000 };

typedef struct {
    Explainer *explainer;
    Interner numbers;
    Integers turns; /* by number: when that game was played through, or -1 */
} Walk;

static int64_t *turn_of(Walk *walk, Value game) {
    Explainer *explainer = walk->explainer;
    Value alive = parts_alive(explainer->solver, &explainer->arena, game);
    uint32_t number = store_intern(explainer->solver->store, &walk->numbers, &alive, 1);
    if (number == walk->turns.count) {
        VEC_PUSH(explainer->pool, &walk->turns, -1);
    }
    return &walk->turns.items[number];
}

/* The move that closes the shortest cycle, or else the first. */
static const Move *choose_move(Walk *walk, const Solution *drawn) {
    const Move *best = drawn->moves.items;
    int64_t latest = -1;
    for (size_t i = 0; i < drawn->moves.count; i++) {
        const Move *move = &drawn->moves.items[i];
        int64_t turn = *turn_of(walk, game_after_move(&walk->explainer->arena, drawn->game, move));
        best = turn > latest ? move : best;
        latest = turn > latest ? turn : latest;
    }
    return best;
}

const Cycle *cycle_find(Explainer *explainer, const Solution *solution) {
    Pool *pool = explainer->pool;
    Walk walk = {explainer, .numbers = interner_new(pool)};
    Cycle *cycle = POOL_NEW(pool, Cycle);
    Value game = solution->game;
    while (*turn_of(&walk, game) < 0) {
        *turn_of(&walk, game) = (int64_t)cycle->games.count;
        Solution drawn;
        if (explainer->fund == 0 || cycle->games.count == LONGEST_LINE ||
            !explainer_solve(explainer, pool, game, MOVES_CONSIDERED, &drawn) ||
            drawn.moves.count == 0) {
            return NULL;
        }
        const Move *move = choose_move(&walk, &drawn);
        VEC_PUSH(pool, &cycle->games, game);
        VEC_PUSH(pool, &cycle->moves, *move);
        game = game_after_move(&explainer->arena, game, move);
    }
    cycle->start = (size_t)*turn_of(&walk, game);
    return cycle;
}
