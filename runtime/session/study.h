/* One piece of work on a loaded game: its memory, and where its warnings go. Every analysis takes
 * one, and so needs to know nothing of who asked. */
#ifndef GRUNDY_SESSION_STUDY_H
#define GRUNDY_SESSION_STUDY_H

#include "runtime/formats/numbers/lines.h"
#include "runtime/formats/numbers/numbers.h"
#include "runtime/session/session.h"

/* A warning or an error, as it is told. */
typedef struct {
    grundy_status code;
    Diagnostic diagnostic;
    int64_t lines_before; /* 0 unless the span's source is only a part of its file */
} Notice;

typedef struct {
    Context *context;
    Pool *pool; /* lasts as long as the answer */
    Arena arena;
    /* All NULL if there are no rules. */
    Session *session;
    const Source *source;
    const Table *table;
    Store *store;
    Givens givens;             /* for its queries */
    Layout layout;             /* of files of numbers */
    const LineReader *reading; /* while set, an error is placed on the line last read */
    const Source *typed;       /* statements of that same input, which count their own lines */
    Diagnostics *pending;      /* from the compiler, and not yet told */
    void (*listen)(void *listener, const Notice *notice); /* may be NULL */
    void *listener;
    grundy_status status; /* the gravest so far */
} Study;

/* Turns it to this session, and has that keep its queries in the study's pool. */
void study_attach(Study *study, Session *session);

/* Turns it to a copy of its session, in its pool, with the same params and nothing worked out. For
 * work that changes params, forgets, or leaves something of its own in a solver. */
void study_take_copy(Study *study);

/* Fails, with advice, if the game declares no position. */
const Kind *study_main_kind(Study *study);

/* Likewise: see kind_for_numbers. */
const Kind *study_kind_for_numbers(Study *study);

/* Compiles a query, and tells any warnings about it. */
const Query *study_compile(Study *study, const char *text);

static inline bool study_used_symmetry(const Study *study) {
    return session_symmetries(study->session)->were_used;
}

static inline void study_set_status(Study *study, grundy_status status) {
    study->status = status > study->status ? status : study->status;
}

/* Tells of a warning; or of an error that the work outlives, which sets no status. */
void study_tell(Study *study, const Diagnostic *diagnostic);
void study_tell_pending(Study *study);
/* Tells of the failure that has just been caught as a warning, since the answer outlives it. */
void study_warn_of_error(Study *study);

/* Tells of the failure that context_try has just caught, with all that the compiler had to say, and
 * sets the status. `first` is shown the error that stands for them all, beforehand; it may be NULL.
 * It never fails: it returns false if even that could not be done. */
bool study_tell_failure(Study *study, void (*first)(void *listener, const Notice *notice));

#endif
