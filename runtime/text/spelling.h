/* "Did you mean": the nearest of some words, and what other languages' words are called here. */
#ifndef GRUNDY_TEXT_SPELLING_H
#define GRUNDY_TEXT_SPELLING_H

#include "runtime/base/pool.h"

typedef struct {
    const char *written;
    const char *best; /* NULL until a word that is near enough has been offered */
    int distance;
} Spelling;

static inline Spelling spelling_begin(const char *written) {
    return (Spelling){.written = written};
}

/* Of equally near words, the first offered is kept. */
void spelling_offer(Spelling *spelling, const char *word);

/* "did you mean `best`?", or else `otherwise`. */
const char *spelling_hint(Pool *pool, const Spelling *spelling, const char *otherwise);

/* The cure for a word that belongs to another language, or NULL. */
const char *spelling_foreign(const char *word);

#endif
