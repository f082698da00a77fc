/* One reading of one file. A file that is used with params set is read afresh for that use, so
 * that each instance has trees of its own. */
#ifndef GRUNDY_LANG_CHECK_MODULE_H
#define GRUNDY_LANG_CHECK_MODULE_H

#include "lang/check/scope.h"

/* `m = 5` in `use bash(m = 5)`. */
typedef struct {
    const char *name;
    Span span;
    Node *value;
} UseSetting;

typedef VEC(UseSetting) UseSettings;

typedef struct {
    Span span; /* of the name or the path; NO_SPAN for --use */
    const char *target;
    bool is_path;
    UseSettings settings;
    const Source *source; /* once found */
} Use;

struct Module {
    const Source *source;
    Scope scope;
    VEC(Definition *) definitions;
    VEC(KindNode *) kinds;
    VEC(QueryNode *) claims;
    VEC(Use) uses;
    KindNode *main_kind;
    bool is_misere, is_loopy;
    bool is_shared; /* no use has set its params, so every such use gets this instance */
    Span scores;    /* the first move's score, if any move has one */

    /* What a syntax error or a failed `use` has hidden, so that one mistake makes one message. */
    bool is_broken;    /* some statement is missing */
    bool lacks_a_file; /* any name at all may be missing */
    Scope lost_names;  /* names that the missing statements seem to declare */
};

#endif
