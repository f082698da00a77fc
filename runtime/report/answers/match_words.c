#include "runtime/report/answers/match_words.h"

#include <inttypes.h>

#include "runtime/report/answers/solution.h"
#include "runtime/report/grounds.h"

const char what_to_type[] =
    "  3                  the third move in the list\n"
    "  take 2             the move with that label\n"
    "  a1 b1              the move on those cells of a drawing\n"
    "  to heap(7), to 7   the move after which the game, or one part, is that\n"
    "  heap(9) -> heap(7) the same, naming the part\n"
    "  hint, explain      the best move; the reasoning behind it\n"
    "  moves, more        the list again; a longer list\n"
    "  undo, quit\n";

const char *convention_sentence(Pool *pool, const Table *table) {
    return pool_printf(pool, "%s%s",
                       is_scoring_play(table)  ? "The player with more points at the end wins."
                       : is_misere_play(table) ? "Misère play: the player who cannot move wins."
                                               : "The player who cannot move loses.",
                       is_loopy_play(table) ? " Endless play is a draw." : "");
}

const char *move_phrase(Pool *pool, const Drawing *drawing, const Move *move) {
    Store *store = drawing->gallery->store;
    const char *caption = move_caption(pool, drawing, move);
    bool is_enough = caption != NULL && drawing_is_whole(drawing);
    Text text = text_new(pool);
    text_add(&text, is_enough ? caption : move_arrow(pool, store, drawing->game, move));
    if (caption != NULL && !is_enough) {
        text_printf(&text, " (%s)", caption);
    }
    if (is_scoring_play(store->table)) {
        text_printf(&text, ", which scores %" PRId64, move->score);
    }
    return text_string(&text);
}

static const char *hint_sentence(Pool *pool, const Scene *scene) {
    const Advice *advice = scene->hint;
    const Solution *solution = &advice->solution;
    const char *move = move_phrase(pool, scene_drawing(scene), &advice->move);
    const char *doubt = grounds_are_proved_formula(solution->grounds)
                            ? "By the file's proved formula, you"
                        : solution->grounds.basis == BASIS_FORMULA ? "By the file's formula, you"
                                                                   : "You";
    if (solution->has_margin) {
        return pool_printf(pool, "With best play your lead changes by %+" PRId64 ": play %s.",
                           solution->margin, move);
    }
    if (advice->is_blind) {
        return pool_printf(pool, "%s can win, but the winning move was not found.", doubt);
    }
    if (solution->outcome == OUTCOME_D) {
        return pool_printf(pool, "You cannot force a win, but %s keeps the draw.", move);
    }
    if (solution->outcome == OUTCOME_N) {
        return pool_printf(pool, "%s can win: play %s.", doubt, move);
    }
    return pool_printf(pool, "%s lose against best play. To hold out, play %s.", doubt, move);
}

static const char *ending_sentence(const Scene *scene) {
    const Table *table = scene->store->table;
    Player winner = match_winner(scene->match);
    if (is_scoring_play(table)) {
        return winner == PLAYER_NOBODY  ? "No move is left, and the scores are level. It is a draw."
               : winner == PLAYER_HUMAN ? "No move is left. You win."
                                        : "No move is left. The computer wins.";
    }
    if (winner == PLAYER_HUMAN) {
        return is_misere_play(table) ? "You cannot move. You win."
                                     : "The computer cannot move. You win.";
    }
    return is_misere_play(table) ? "The computer cannot move. The computer wins."
                                 : "You cannot move. The computer wins.";
}

const char *scene_message(Pool *pool, const Scene *scene) {
    const Ply *now = match_now(scene->match);
    if (scene->hint != NULL) {
        return hint_sentence(pool, scene);
    }
    if (now->is_last || scene->message != NULL) {
        return now->is_last ? ending_sentence(scene) : scene->message;
    }
    if (now->is_blind) {
        return "The file's formula says that the computer could win, but it found no winning move.";
    }
    if (scene->is_draw) {
        return "You have been here before: play is going round. Neither side can force a win, so "
               "it is a draw.";
    }
    Arena arena = arena_new(pool);
    return match_repeats(scene->match, &arena) ? "You have been here before: play is going round."
                                               : NULL;
}
