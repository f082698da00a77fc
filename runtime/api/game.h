/* What stands behind a grundy_game. */
#ifndef GRUNDY_API_GAME_H
#define GRUNDY_API_GAME_H

#include "runtime/api/question.h"
#include "runtime/session/sources.h"

/* Rules, with all that has been worked out from them. A result keeps them alive. */
typedef struct {
    Pool *pool;
    Library library;
    Session *session;
    SessionOptions options; /* that it was opened with */
    CompilerQueue compilers;
    bool has_set_params;
    Layout layout;
    int holders;
    /* NULL unless they are a draft's: what was typed, and the file that it is laid over. */
    const Source *typed, *file;
} Loaded;

typedef struct Draft Draft;

struct grundy_game {
    Budget budget;
    Context context;
    Pool *root;
    Loaded *loaded;   /* NULL until there are rules */
    Draft *draft;     /* NULL until they are first edited */
    char *last_saved; /* a file that holds this may be written over */
    int threads, usual_threads;
    size_t usual_memory;
    Diagnostics pending;
    /* Of the latest call. */
    const grundy_problem *error;
    Pool *error_pool;
    grundy_progress_fn on_progress;
    void *progress_data;
    grundy_problem_fn on_problem;
    void *problem_data;
};

/* The bits of budget.interrupted. */
enum { CANCELLED_BY_CLIENT = 1, CANCELLED_FOR_THIS_CALL = 2 };

/* Each accepts NULL. The last release frees it. */
Loaded *loaded_hold(Loaded *loaded);
void loaded_release(Loaded *loaded);

/* Frees what was worked out; and the positions too, if only the caller's `holders` have it. */
void loaded_forget(Loaded *loaded, int holders);

/* Empty, in a pool of its own that goes with the job unless game_adopt is given it. */
Loaded *loaded_new(Job *job);

/* Opens loaded->session on this source, as the job's options of grundy_load say. */
void loaded_open(Job *job, Loaded *loaded, const Source *source, const Pieces *pieces);

/* Makes them the game's rules, and turns the job's study to them. */
void game_adopt(Job *job, Loaded *loaded);

#define LOAD_OPTIONS "use misere plain no_native skip numbers ragged several_files"

/* What those of the options that are about files of numbers say. */
Layout job_layout(Job *job);

#endif
