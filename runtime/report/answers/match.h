/* What the player of a match sees after each line. */
#ifndef GRUNDY_REPORT_ANSWERS_MATCH_H
#define GRUNDY_REPORT_ANSWERS_MATCH_H

#include "runtime/analysis/play/dialogue.h"
#include "runtime/report/output.h"

/* `pool` is for scratch. */
void report_scene(Output *output, Pool *pool, const Scene *scene);
void report_scene_json(Output *output, Pool *pool, const Scene *scene);

#endif
