/* A first look at a game. */
#ifndef GRUNDY_REPORT_ANSWERS_LOOK_H
#define GRUNDY_REPORT_ANSWERS_LOOK_H

#include "runtime/analysis/look/look.h"
#include "runtime/report/output.h"

/* The text comes in these parts, in this order. `pool` is for scratch. */
void report_look_opening(Output *output, Pool *pool, const Look *look);
void report_look_values(Output *output, Pool *pool, const Look *look);
void report_look_period(Output *output, const Look *look);
void report_look_start(Output *output, const Look *look);
/* Commands that can be pasted into a shell, where `game_words` name the game and its params. */
void report_look_next_steps(Output *output, Pool *pool, const Look *look, const char *game_words);

void report_look_json(Output *output, Pool *pool, const Look *look);

#endif
