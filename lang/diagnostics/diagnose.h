/* Collects the errors and warnings of one load, so that a single run shows several. */
#ifndef GRUNDY_LANG_DIAGNOSTICS_DIAGNOSE_H
#define GRUNDY_LANG_DIAGNOSTICS_DIAGNOSE_H

#include "runtime/base/pool.h"

enum { MAX_DIAGNOSTICS = 20 }; /* errors, and as many warnings */

typedef struct {
    Pool *pool; /* owns the list and its texts */
    Diagnostics *list;
    size_t first; /* where this load's part of the list starts */
    int errors, warnings;
} Reporter;

Reporter diagnose_begin(Pool *pool, Diagnostics *list);

/* Both copy the hint. An error returns, unless it is the last that is worth showing. */
void diagnose_error(Reporter *reporter, Span span, const char *hint, const char *format, ...)
    PRINTF_LIKE(4);
void diagnose_warning(Reporter *reporter, Span span, const char *hint, const char *format, ...)
    PRINTF_LIKE(4);

/* The error "`name` is not what", for a name that a further statement could declare. */
void diagnose_missing(Reporter *reporter, Span span, const char *hint, const char *name,
                      const char *what);

/* The error that the bracket at `opener`, in the same source, is not closed. */
void diagnose_unclosed(Reporter *reporter, Span span, const char *hint, Span opener,
                       const char *bracket);

/* Fails as ERROR_REPORTED: for an error after which nothing more can be learnt. */
_Noreturn void diagnose_stop(Reporter *reporter);

/* Stops if there has been an error. */
void diagnose_end(Reporter *reporter);

/* The line on which a span starts, counted from 1. */
int diagnose_line(Span span);

#endif
