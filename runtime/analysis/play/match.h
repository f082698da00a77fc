/* A game in progress between a person and the computer. */
#ifndef GRUNDY_ANALYSIS_PLAY_MATCH_H
#define GRUNDY_ANALYSIS_PLAY_MATCH_H

#include "runtime/solve/solver.h"

typedef enum { PLAYER_HUMAN, PLAYER_COMPUTER, PLAYER_NOBODY } Player;

typedef struct {
    Player player;
    Value before;
    Move move;
    Value after; /* without the empty parts that a split has left */
    bool is_last;
    bool is_blind;     /* see Advice */
    int64_t scores[2]; /* by player, afterwards */
} Ply;

typedef struct {
    Solver *solver;
    Pool *pool;
    Arena arena;
    Ply start; /* as if the second player had moved there */
    VEC(Ply) plies;
} Match;

Match *match_new(Pool *pool, Solver *solver, Value game, Player first);

static inline const Ply *match_now(const Match *match) {
    return match->plies.count > 0 ? &match->plies.items[match->plies.count - 1] : &match->start;
}

static inline Player player_other(Player player) {
    return player == PLAYER_HUMAN ? PLAYER_COMPUTER : PLAYER_HUMAN;
}

/* A copy that lasts as long as the match. */
Move match_keep_move(Match *match, const Move *move);

/* Makes the move for the player whose turn it is, and keeps a copy. */
void match_play(Match *match, const Move *move, bool is_blind);

/* Where the human's latest move is among the plies, or -1. */
int64_t match_last_human_ply(const Match *match);

static inline bool match_can_undo(const Match *match) {
    return match_last_human_ply(match) >= 0;
}

/* PLAYER_NOBODY before the end, and for level scores. */
Player match_winner(const Match *match);

/* Whether the same player has faced this game before. */
bool match_repeats(const Match *match, Arena *arena);

/* About `limit` moves to choose from, shared fairly among the parts, in `pool`. If there are more,
 * equal parts count as one, unless `is_for_each_part`. */
MoveList match_menu(const Match *match, Pool *pool, size_t limit, bool is_for_each_part);

#endif
