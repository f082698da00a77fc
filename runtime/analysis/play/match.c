#include "runtime/analysis/play/match.h"

#include "runtime/analysis/play/parts.h"
#include "runtime/base/integers.h"
#include "runtime/solve/state.h"

enum { LEAST_SHARE = 2 };

Match *match_new(Pool *pool, Solver *solver, Value game, Player first) {
    Match *match = POOL_NEW(pool, Match);
    *match = (Match){solver, pool, .arena = arena_new(pool)};
    match->start = (Ply){.player = player_other(first),
                         .after = value_keep(&match->arena, game),
                         .is_last = parts_are_over(solver, game)};
    return match;
}

Move match_keep_move(Match *match, const Move *move) {
    Move kept = *move;
    Value *bindings = ARENA_ARRAY(&match->arena, Value, move->rule->binding_count);
    for (size_t i = 0; i < move->rule->binding_count; i++) {
        bindings[i] = value_keep(&match->arena, move->bindings[i]);
    }
    kept.bindings = bindings;
    kept.rule = pool_copy(match->pool, move->rule, 1, sizeof(Rule)); /* it may be a passing copy */
    kept.label = move->label ? pool_printf(match->pool, "%s", move->label) : NULL;
    kept.result = value_keep(&match->arena, move->result);
    return kept;
}

void match_play(Match *match, const Move *move, bool is_blind) {
    Ply ply = *match_now(match);
    ply.player = player_other(ply.player);
    ply.before = ply.after;
    ply.move = match_keep_move(match, move);
    Value result = ply.move.result;
    result = game_size(result) > 1 ? parts_alive(match->solver, &match->arena, result) : result;
    ply.after = game_replace_part(&match->arena, ply.before, move->part, result);
    ply.is_last = parts_are_over(match->solver, ply.after);
    ply.is_blind = is_blind;
    if (__builtin_add_overflow(ply.scores[ply.player], move->score, &ply.scores[ply.player])) {
        fail(match->solver->context, "make the scores smaller",
             "overflow: a total of scores does not fit in 64 bits");
    }
    VEC_PUSH(match->pool, &match->plies, ply);
}

Player match_winner(const Match *match) {
    const Table *table = match->solver->table;
    const Ply *now = match_now(match);
    int64_t human = now->scores[PLAYER_HUMAN];
    int64_t computer = now->scores[PLAYER_COMPUTER];
    if (!now->is_last || (is_scoring_play(table) && human == computer)) {
        return PLAYER_NOBODY;
    }
    if (is_scoring_play(table)) {
        return human > computer ? PLAYER_HUMAN : PLAYER_COMPUTER;
    }
    return is_misere_play(table) ? player_other(now->player) : now->player;
}

int64_t match_last_human_ply(const Match *match) {
    int64_t at = (int64_t)match->plies.count - 1;
    while (at >= 0 && match->plies.items[at].player != PLAYER_HUMAN) {
        at--;
    }
    return at;
}

bool match_repeats(const Match *match, Arena *arena) {
    Value now = parts_sorted(arena, match_now(match)->after);
    for (size_t i = match->plies.count; is_loopy_play(match->solver->table) && i >= 2; i -= 2) {
        if (parts_equal(now, parts_sorted(arena, match->plies.items[i - 2].before))) {
            return true;
        }
    }
    return false;
}

MoveList match_menu(const Match *match, Pool *pool, size_t limit, bool is_for_each_part) {
    Value game = match_now(match)->after;
    MoveList all = solver_list_moves(match->solver, pool, game, limit);
    if (all.is_complete) {
        return all;
    }
    VEC(Move) menu = {0};
    bool is_complete = true;
    int64_t part = 0;
    for (; part < game_size(game) && menu.count < limit; part++) {
        int64_t share =
            larger((int64_t)(limit - menu.count) / (game_size(game) - part), LEAST_SHARE);
        if (!is_for_each_part && !parts_is_first(game, part)) {
            continue;
        }
        Value own = value_position(game_part(game, part));
        MoveList moves = solver_list_moves(match->solver, pool, own, (size_t)share);
        is_complete &= moves.is_complete;
        for (size_t i = 0; i < moves.count; i++) {
            VEC_PUSH(pool, &menu, moves.items[i]);
            menu.items[menu.count - 1].part = part;
        }
    }
    return (MoveList){menu.items, menu.count, is_complete && part == game_size(game)};
}
