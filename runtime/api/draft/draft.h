/* A game that is being edited: a file, and the edits typed since. Edits are pending until they are
 * judged, and only those that compile come into force, so what is in force always does. */
#ifndef GRUNDY_API_DRAFT_DRAFT_H
#define GRUNDY_API_DRAFT_DRAFT_H

#include "runtime/api/draft/overlay.h"
#include "runtime/api/game.h"

enum { LAST_LINE = 1 << 30 };

struct Draft {
    Pool *pool;
    Draft *earlier;   /* the one before the latest load, for `undo`; may be NULL */
    Loaded *rules;    /* held; they are the game's, except during a trial */
    Overlay *overlay; /* of those rules, in their pool */
    Edits edits;
    size_t settled;        /* the edits before this are in force, */
    size_t permanent;      /* and those before this cannot be undone */
    bool is_stale;         /* the rules are no longer those of the settled edits */
    bool position_is_lost; /* it was refused, so the rules that follow have nowhere to go */
    /* How much of what was done to the rules in other ways has been turned into edits. */
    bool has_load_options;
    int64_t params_taken;
};

/* draft.c */

/* Ends any trial, begins a draft if the rules have been loaded since, and adds edits for the params
 * that have been set. */
Draft *draft_of(Job *job);
/* Whether its first statements came from the disk. */
bool draft_has_file(const Draft *draft);
/* Adds the statements of a text that starts on this line of the input. */
void draft_add(Job *job, Draft *draft, const Source *text, int64_t line);
void draft_push(Draft *draft, Edit edit);
/* Takes back all but the first `count` edits. */
void draft_truncate(Draft *draft, size_t count);
void draft_compact(Draft *draft);
/* Frees the game's draft, and returns to the earlier one. */
void draft_go_back(Job *job);
/* A Task, whose data is a game that has a draft. */
void draft_forget_results(void *data);

/* judge.c */

typedef enum {
    JUDGE_FINALLY,
    JUDGE_SO_FAR, /* an edit that a later one could put right goes on waiting */
    JUDGE_ALOUD,  /* the same, with warnings for a person who is typing */
    JUDGE_LATER,  /* nothing is compiled */
} Judgement;

/* Brings pending edits into force, and reports and drops those that are wrong. */
void draft_judge(Job *job, Draft *draft, Judgement judgement);

/* These and draft_save need the pending edits to have been judged finally. */

/* Reads the files again. If they no longer compile it fails, and the old ones stay. */
void draft_reload(Job *job, Draft *draft);
/* Gives the game a copy of the rules, loaded as the job's options say, until the next draft_of. */
void draft_begin_trial(Job *job, Draft *draft);

/* save.c */

void draft_save(Job *job, Draft *draft, const char *path, bool is_forced);
/* The start of a `use` statement for a file or an example. */
const char *use_statement(Pool *pool, const Source *source, const char *path);

#endif
