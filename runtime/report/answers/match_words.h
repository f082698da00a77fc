/* The sentences of a match, which its text and its JSON share. */
#ifndef GRUNDY_REPORT_ANSWERS_MATCH_WORDS_H
#define GRUNDY_REPORT_ANSWERS_MATCH_WORDS_H

#include "runtime/analysis/play/dialogue.h"

extern const char what_to_type[];

const char *convention_sentence(Pool *pool, const Table *table);
const char *move_phrase(Pool *pool, const Drawing *drawing, const Move *move);
/* The hint, the ending or some other news. May be NULL. */
const char *scene_message(Pool *pool, const Scene *scene);

#endif
