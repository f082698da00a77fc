/* The names that a feature's text may use. It is to be pasted into the user's file, so it must bind
 * no name that is in use there, and call no built-in that one of those hides. */
#ifndef GRUNDY_ANALYSIS_FEATURES_VOCABULARY_H
#define GRUNDY_ANALYSIS_FEATURES_VOCABULARY_H

#include "runtime/position/table.h"

typedef struct {
    const char *name;
    const char *text; /* whole lines */
} FeatureDef;

typedef struct {
    Pool *pool;
    const Table *table;
    VEC(const char *) variables;
    VEC(FeatureDef) defs;
} Vocabulary;

/* Whether the user has the name. */
bool vocabulary_is_taken(const Vocabulary *vocabulary, const char *name);

/* The text with a number after each name that is taken; NULL if that is a built-in. A letter after
 * `$` is a blank to be filled, and no name. */
const char *vocabulary_adapt(const Vocabulary *vocabulary, const char *text);

/* Takes any number of defs, each of which begins a line. */
void vocabulary_define(Vocabulary *vocabulary, const char *lines);
bool vocabulary_defines(const Vocabulary *vocabulary, const char *name);

/* The defs that the text needs, directly or not; empty if there are none. */
const char *vocabulary_defs_for(Pool *pool, const Vocabulary *vocabulary, const char *text);

/* Whether the name is a word of the text. */
bool text_mentions(const char *text, const char *name);

/* The text with one name for another, wherever that is mentioned. */
const char *text_rename(Pool *pool, const char *text, const char *old, const char *new);

/* With every `old` replaced. */
const char *fill_blank(Pool *pool, const char *text, const char *old, const char *new);

#endif
