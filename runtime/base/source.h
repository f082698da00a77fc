/* Places in a user's text. A span is a pair of byte offsets; it becomes a line and a column only
 * when it is printed. */
#ifndef GRUNDY_BASE_SOURCE_H
#define GRUNDY_BASE_SOURCE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *name; /* a path, or a description such as "<query>" */
    const char *text; /* UTF-8, followed by a zero byte */
    size_t length;
} Source;

typedef struct {
    const Source *source; /* NULL when there is no place to point at */
    uint32_t start, end;  /* end is one past the last byte */
} Span;

#define NO_SPAN ((Span){NULL, 0, 0})

/* An error or a warning about a place. */
typedef struct {
    bool is_warning;
    Span span;
    const char *message;
    const char *hint;   /* the cure; may be NULL */
    const char *detail; /* what was being solved, with the bound names; may be NULL */
    bool lacks_a_name;  /* declaring a name would be the cure */
    int named_line;     /* if not 0, the message says "line N" of the span's source */
} Diagnostic;

#endif
