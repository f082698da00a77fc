#include "lang/diagnostics/diagnose.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

Reporter diagnose_begin(Pool *pool, Diagnostics *list) {
    return (Reporter){.pool = pool, .list = list, .first = list->count};
}

/* A file that is used with several sets of params is read once for each. */
static bool is_repeat(const Reporter *reporter, const Diagnostic *fresh) {
    for (size_t i = reporter->first; i < reporter->list->count; i++) {
        const Diagnostic *old = &reporter->list->items[i];
        if (old->span.source == fresh->span.source && old->span.start == fresh->span.start &&
            strcmp(old->message, fresh->message) == 0) {
            return true;
        }
    }
    return false;
}

/* Keeps each file's diagnostics together and in order of place. */
static size_t place_for(const Reporter *reporter, Span span) {
    size_t place = reporter->list->count;
    for (size_t i = reporter->first; i < reporter->list->count; i++) {
        Span old = reporter->list->items[i].span;
        if (old.source == span.source) {
            if (old.start > span.start) {
                return i;
            }
            place = i + 1;
        }
    }
    return place;
}

static bool add(Reporter *reporter, Diagnostic diagnostic) {
    if (is_repeat(reporter, &diagnostic)) {
        return false;
    }
    diagnostic.message = pool_printf(reporter->pool, "%s", diagnostic.message);
    if (diagnostic.hint != NULL) {
        diagnostic.hint = pool_printf(reporter->pool, "%s", diagnostic.hint);
    }
    Diagnostics *list = reporter->list;
    size_t place = place_for(reporter, diagnostic.span);
    VEC_RESERVE(reporter->pool, list, 1);
    memmove(list->items + place + 1, list->items + place,
            (list->count - place) * sizeof(Diagnostic));
    list->items[place] = diagnostic;
    list->count++;
    return true;
}

static void add_error(Reporter *reporter, Diagnostic error) {
    reporter->errors += add(reporter, error);
    if (reporter->errors == MAX_DIAGNOSTICS) {
        diagnose_stop(reporter);
    }
}

void diagnose_error(Reporter *reporter, Span span, const char *hint, const char *format, ...) {
    char message[ERROR_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    add_error(reporter, (Diagnostic){false, span, message, .hint = hint});
}

void diagnose_missing(Reporter *reporter, Span span, const char *hint, const char *name,
                      const char *what) {
    const char *message = pool_printf(reporter->pool, "`%s` is not %s", name, what);
    add_error(reporter, (Diagnostic){false, span, message, hint, .lacks_a_name = true});
}

void diagnose_unclosed(Reporter *reporter, Span span, const char *hint, Span opener,
                       const char *bracket) {
    int line = diagnose_line(opener);
    char message[ERROR_TEXT_SIZE];
    snprintf(message, sizeof message, "the `%s` on line %d is not closed", bracket, line);
    add_error(reporter, (Diagnostic){false, span, message, hint, .named_line = line});
}

void diagnose_warning(Reporter *reporter, Span span, const char *hint, const char *format, ...) {
    if (reporter->warnings == MAX_DIAGNOSTICS) {
        return;
    }
    char message[ERROR_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    reporter->warnings += add(reporter, (Diagnostic){true, span, message, .hint = hint});
}

void diagnose_stop(Reporter *reporter) {
    const Diagnostic *first = &reporter->list->items[reporter->first];
    while (first->is_warning) {
        first++;
    }
    Context *context = pool_context(reporter->pool);
    context->error = (Error){.kind = ERROR_REPORTED, .span = first->span};
    snprintf(context->error.message, sizeof context->error.message, "%s", first->message);
    snprintf(context->error.hint, sizeof context->error.hint, "%s", first->hint ? first->hint : "");
    context_rethrow(context);
}

void diagnose_end(Reporter *reporter) {
    if (reporter->errors > 0) {
        diagnose_stop(reporter);
    }
}

int diagnose_line(Span span) {
    int line = 1;
    for (uint32_t i = 0; i < span.start; i++) {
        const char *at = span.source->text + i;
        line += at[0] == '\n' || (at[0] == '\r' && at[1] != '\n');
    }
    return line;
}
