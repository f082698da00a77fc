/* What the player of a match sees after each line. */
#ifndef GRUNDY_REPORT_MATCH_H
#define GRUNDY_REPORT_MATCH_H

#include "runtime/analysis/play/match.h"
#include "runtime/analysis/play/strategy.h"
#include "runtime/report/output.h"

typedef struct {
    const Match *match;
    Store *store;
    MoveList menu;
    size_t plies_told;   /* the rest are news */
    const char *message; /* may be NULL */
    const Advice *hint;  /* if not NULL, text shows nothing else */
} Scene;

/* How the game is won, and how to move. */
void report_match_opening(Output *output, const Table *table);

/* `pool` is for scratch. */
void report_scene(Output *output, Pool *pool, const Scene *scene);
void report_scene_json(Output *output, Pool *pool, const Scene *scene);

#endif
