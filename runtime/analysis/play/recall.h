/* Takes up a match from the moves that were made in it. */
#ifndef GRUNDY_ANALYSIS_PLAY_RECALL_H
#define GRUNDY_ANALYSIS_PLAY_RECALL_H

#include "runtime/analysis/play/match.h"
#include "runtime/session/study.h"

/* Makes each move of `history`, for the two players in turn. A line has the move's part, score and
 * result, and its label if it has one, with tabs between. They are taken on trust: to find one
 * again among the rules' moves may be beyond any limit. */
void match_recall(Match *match, Study *study, Pool *pool, const char *history);

#endif
