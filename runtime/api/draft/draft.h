/* The repl's game: a file, and the edits typed since. Edits are pending until they are judged, and
 * only those that compile come into force, so what is in force always does. */
#ifndef GRUNDY_CLI_REPL_BOOK_H
#define GRUNDY_CLI_REPL_BOOK_H

#include "runtime/api/app.h"
#include "runtime/api/draft/statements.h"

typedef struct {
    Pool *pool; /* NULL if there is none */
    Edition *edition;
    Pool *session_pool;
    Session *session; /* NULL after book_drop_results */
} Build;

typedef struct Book {
    App *app;
    struct Book *earlier; /* the one before `load`, for `undo`; may be NULL */
    Pool *pool;
    Library library;    /* the files as they were when first read */
    const char *word;   /* the name by which commands open it */
    const Source *file; /* may be NULL */
    Edits edits;
    size_t settled;        /* the edits before this are in force, */
    size_t permanent;      /* and those before this cannot be undone */
    bool is_stale;         /* some that were in force have been taken back */
    bool position_is_lost; /* it was refused, so the rules that follow have nowhere to go */
    Build build;
    Build draft; /* lasts until the next, since messages point into it */
} Book;

/* Reads `game`, which may be NULL, into a book in `pool`. Takes a copy of the edits, if any. */
Book *book_open(App *app, Pool *pool, const char *game, const Book *edited);

/* Adds the statements of a text that starts on this line of the input. */
void book_add(Book *book, const Source *text, int64_t line);
void book_add_forgetting(Book *book, const Clip *clip, int64_t line);

/* Takes back all but the first `count` edits. */
void book_truncate(Book *book, size_t count);

typedef enum {
    JUDGE_SO_FAR, /* an edit that a later one could put right goes on waiting */
    JUDGE_ALOUD,  /* the same, with a warning that says so */
    JUDGE_FINALLY,
} Judgement;

/* Brings pending edits into force, and reports and drops those that are wrong. */
void book_judge(Book *book, Judgement judgement);

/* The compiled game, with all that has been computed about it. */
Session *book_session(Book *book);
void book_drop_results(Book *book);

#endif
