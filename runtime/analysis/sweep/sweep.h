/* The periods of many games: a plan numbers them, workers answer them, a file keeps the answers,
 * and laws are fitted to them. */
#ifndef GRUNDY_ANALYSIS_SWEEP_SWEEP_H
#define GRUNDY_ANALYSIS_SWEEP_SWEEP_H

#include "runtime/formats/sweep_row.h"
#include "runtime/session/sources.h"
#include "runtime/session/study.h"

/* What a param is given. It is swept if that nests one level deeper than its usual value. */
typedef struct {
    const char *name;
    const char *typed; /* evaluated for each game, since it may name a swept param; or NULL */
    Value value;       /* otherwise, in the study's store */
} SweepChoice;

typedef struct {
    /* Where the study's session came from. */
    const Library *library;
    SessionOptions origin;
    bool has_set_params;

    const char *pattern; /* of codes, such as 0.??7; else NULL */
    VEC(SweepChoice) choices;
    const char *query; /* may be NULL */
    Givens givens;     /* for it */
    int64_t to;        /* or -1 */
    bool outcomes;
    int64_t shard, shard_count;
    const char *path; /* of the file of rows, or NULL */
    int threads;
    double seconds; /* for each game; 0 for no limit */
} SweepRequest;

typedef struct {
    SweepRows rows; /* in order of number, all with the same params */
    int64_t total;  /* rows in the whole sweep */
    bool is_shard;  /* so the rows of other shards are not missing */
    bool sought_laws;
    const char *laws[SWEEP_FIGURE_COUNT]; /* NULL where none was found */
    int64_t law_rows, left_out;           /* rows with a period: used, and all zero */
} SweepResult;

/* The first code of a pattern, or NULL if the word is none. */
const char *sweep_first_code(Pool *pool, const char *word);

/* For a pattern, the study is of its first code. It is turned to a copy. */
SweepResult sweep_run(Study *study, const SweepRequest *request);

SweepResult sweep_merge(Pool *pool, const char *const *paths, size_t count);

void sweep_find_laws(Pool *pool, SweepResult *result);

#endif
