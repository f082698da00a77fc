#include "runtime/analysis/play/recall.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/session/positions.h"

/* Reads a number and the tab after it. */
static bool take_number(char **text, int64_t *number) {
    char *end = NULL;
    errno = 0;
    *number = strtoll(*text, &end, 10);
    bool is_sound = errno == 0 && end != *text && *end == '\t';
    *text = end + is_sound;
    return is_sound;
}

static void recall_move(Match *match, Study *study, Pool *pool, char *line) {
    static const Rule unknown_rule;
    const Ply *now = match_now(match);
    Move move = {.rule = &unknown_rule};
    if (!take_number(&line, &move.part) || !take_number(&line, &move.score) || move.part < 0 ||
        move.part >= game_size(now->after) || now->is_last) {
        fail(study->context, "give each move's part, score, result and label, with tabs between",
             "line %zu of the history is not a move of this match", match->plies.count + 1);
    }
    size_t length = strcspn(line, "\t");
    move.label = line[length] == '\t' ? line + length + 1 : NULL;
    line[length] = '\0';
    move.result = position_of_line(study, pool, source_of_string(pool, "<history>", line));
    match_play(match, &move, false);
}

void match_recall(Match *match, Study *study, Pool *pool, const char *history) {
    while (*history != '\0') {
        size_t length = strcspn(history, "\n");
        recall_move(match, study, pool, pool_printf(pool, "%.*s", (int)length, history));
        history += length + (history[length] == '\n');
    }
}
