/* What word processors and Chinese keyboards type in place of ASCII. Games, queries and files of
 * numbers all read such characters through this one table. */
#ifndef GRUNDY_TEXT_ASCII_FOLD_H
#define GRUNDY_TEXT_ASCII_FOLD_H

#include "runtime/text/text.h"

typedef struct {
    uint32_t code;
    uint32_t size;  /* in bytes, at least 1 */
    bool is_folded; /* it stands for something else */
    bool is_invalid;
    char plain[5]; /* what it stands for, or else itself; empty if it has no width */
} Folded;

Folded fold_at(const char *bytes, size_t available);

/* Whether the character is, or stands for, this one of ASCII. */
static inline bool folded_is(Folded folded, char sign) {
    return folded.plain[0] == sign && folded.plain[1] == '\0';
}

/* Whether the bytes are all ASCII that stands for itself. */
bool fold_is_needless(const char *bytes, size_t length);

/* A copy in which each character is what it stands for, and an accent is joined to its letter. */
char *fold_text(Pool *pool, const char *bytes, size_t length);
char *fold_span(Pool *pool, Span span);

/* The same for a string of the language, in which what is between quotes stays as it is. */
char *fold_signs(Pool *pool, const char *string);

/* The letter of Latin-1 that has this combining accent, or 0. */
uint32_t fold_accent(uint32_t letter, uint32_t accent);

#endif
