/* The statements in force: those of a file, with what was typed laid over them in order. */
#ifndef GRUNDY_API_DRAFT_OVERLAY_H
#define GRUNDY_API_DRAFT_OVERLAY_H

#include "lang/load.h"
#include "lang/syntax/outline.h"
#include "runtime/text/text.h"

/* A statement takes the place of an earlier one with the same key. */
typedef struct {
    Role role;
    const char *name;
    const char *owner; /* the position that a rule or a formula belongs to; else "" */
} StatementKey;

static inline bool role_has_owner(Role role) {
    return role == ROLE_RULE || role == ROLE_FORMULA;
}

bool statement_keys_match(StatementKey a, StatementKey b);

/* A statement that was typed, or the forgetting of one. */
typedef struct {
    Pool *pool; /* its own */
    StatementKey key;
    const char *text;
    bool is_forgetting;
    int64_t line; /* of the input */
    size_t indent;
    size_t needed_until; /* set by overlay_new: the edit after which it makes no difference */
} Edit;

typedef VEC(Edit) Edits;

#define NO_EDIT SIZE_MAX

typedef struct {
    StatementKey key;
    Span span;
    Span lead, trail; /* the comments and spaces around it in the file */
    size_t edit;      /* NO_EDIT if it is the file's */
    bool is_gone;
} OverlayItem;

typedef struct {
    Pool *pool;
    const Source *file;
    VEC(OverlayItem) statements; /* in the order of a file */
    Pieces pieces;               /* those in force, for the compiler */
    Source source;               /* the same, written out */
    Source typed;                /* each edit on the line where it was typed */
} Overlay;

/* The overlay needs the file for as long as it lasts, but not the edits. */
Overlay *overlay_new(Pool *pool, const Source *file, Edits *edits);

/* The statement in force that has this key, or NULL. */
const OverlayItem *overlay_find(const Overlay *overlay, StatementKey key);

/* Adds a statement to a file's text, with its comments. `instead` may give it other words. */
void overlay_item_write(Text *text, const OverlayItem *item, const char *instead);

static inline char *span_copy(Pool *pool, Span span) {
    return pool_printf(pool, "%.*s", (int)(span.end - span.start), span.source->text + span.start);
}

#endif
