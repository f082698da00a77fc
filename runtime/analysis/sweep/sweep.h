/* The parts of `grundy sweep`: a plan numbers the games, workers answer them, a file keeps the
 * answers, and laws are fitted to them. */
#ifndef GRUNDY_CLI_SWEEP_H
#define GRUNDY_CLI_SWEEP_H

#include "runtime/api/app.h"
#include "runtime/report/answers/sweep.h"

#define SWEEP_FORMAT "grundy-sweep"
/* How each line of a file starts, as we write it. */
#define SWEEP_OPENING "{\"format\": \"" SWEEP_FORMAT "\""

enum { SWEEP_MOST_ROWS = 1 << 30, SWEEP_VERSION = 1 };

/* A swept param. */
typedef struct {
    size_t setting;    /* its place among the options' settings */
    Words texts, json; /* each of its values, in the language and in JSON */
} SweepAxis;

typedef struct {
    const char *pattern; /* such as 0.??7; NULL when params are swept */
    VEC(SweepAxis) axes;
    int64_t total;
    const char *identity; /* a digest of all that the rows depend on */
} SweepPlan;

/* Reads the command line and opens the first game, so that a mistake common to all is met once. */
SweepPlan sweep_plan(App *app);

/* A row with its params and no answer yet. The last param, or digit, changes fastest. */
SweepRow sweep_plan_row(const App *app, const SweepPlan *plan, int64_t number);

/* Opens the game of a row in `game`, which starts with a copy of the command's options. */
void sweep_plan_open(App *game, const SweepPlan *plan, int64_t number);

/* The rows gathered from files, which must all be of one sweep. */
typedef struct {
    const char *identity; /* NULL until known */
    int64_t total;
    SweepRows rows;
} SweepRecord;

void sweep_file_read(App *app, const char *path, SweepRecord *record);

/* Puts the rows in order, and keeps one of each number. */
void sweep_rows_sort(SweepRows *rows);

/* Creates the file if need be, and reads it. Returns the holder of a descriptor to append to. */
int *sweep_file_open(App *app, const char *path, SweepRecord *record);

/* Fails if another run is using the file for the same rows, or for another sweep. The claim lasts
 * until this process closes any descriptor of the file. */
void sweep_claim(App *app, const SweepPlan *plan, int descriptor);

/* Adds a line in one write, so several threads or processes may share a file. */
void sweep_file_append(Pool *pool, int descriptor, const char *path, const SweepPlan *plan,
                       const SweepRow *row);

/* Answers the rows, appending each to the descriptor unless that is negative. */
void sweep_work(App *app, const SweepPlan *plan, SweepRows *rows, int descriptor);

void sweep_find_laws(Pool *pool, SweepResult *result);

#endif
